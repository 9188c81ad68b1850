<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>cli</name>
    <message numerus="yes">
      <source> for {count:,} days.</source>
      <comment> for {count} day.</comment>
      <translation>
        <numerusform>，期限 {count:,} 天。</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>Accepted {count:,} changes.</source>
      <comment>Accepted {count} change.</comment>
      <translation>
        <numerusform>已接受 {count:,} 项变更。</numerusform>
      </translation>
    </message>
    <message>
      <source>No session's catalog is recorded. Run a harness with Iris, or give --catalog FILE.</source>
      <translation>还没有记录任何会话的目录。请运行接入了 Iris 的 Harness，或指定 --catalog FILE。</translation>
    </message>
    <message numerus="yes">
      <source>{count:,} cache breaks</source>
      <comment>{count} cache break</comment>
      <translation>
        <numerusform>{count:,} 次缓存失效</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} capabilities</source>
      <comment>{count} capability</comment>
      <translation>
        <numerusform>{count:,} 项能力</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} harnesses</source>
      <comment>{count} harness</comment>
      <translation>
        <numerusform>{count:,} 个 Harness</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} running sessions</source>
      <comment>{count} running session</comment>
      <translation>
        <numerusform>{count:,} 个运行中的会话</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} sessions</source>
      <comment>{count} session</comment>
      <translation>
        <numerusform>{count:,} 个会话</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} steps</source>
      <comment>{count} step</comment>
      <translation>
        <numerusform>{count:,} 步</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} times</source>
      <comment>{count} time</comment>
      <translation>
        <numerusform>{count:,} 次</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} tools</source>
      <comment>{count} tool</comment>
      <translation>
        <numerusform>{count:,} 个工具</numerusform>
      </translation>
    </message>
  </context>
</TS>
