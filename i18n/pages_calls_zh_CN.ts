<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>pages_calls</name>
    <message>
      <source>Agent</source>
      <translation>智能体</translation>
    </message>
    <message>
      <source>All calls</source>
      <translation>全部</translation>
    </message>
    <message>
      <source>Arguments</source>
      <translation>参数</translation>
    </message>
    <message>
      <source>Calls</source>
      <translation>调用</translation>
    </message>
    <message>
      <source>Close the call</source>
      <translation>关闭调用详情</translation>
    </message>
    <message>
      <source>Copy the call as JSON</source>
      <translation>将调用复制为 JSON</translation>
    </message>
    <message>
      <source>Failed</source>
      <translation>失败</translation>
    </message>
    <message>
      <source>For your approval or your answer</source>
      <translation>等待过你的批准或回答</translation>
    </message>
    <message>
      <source>Main</source>
      <translation>主智能体</translation>
    </message>
    <message>
      <source>No call matches.</source>
      <translation>没有匹配的调用。</translation>
    </message>
    <message>
      <source>Request</source>
      <translation>请求</translation>
    </message>
    <message>
      <source>Result</source>
      <translation>结果</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>Slow</source>
      <translation>较慢</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Step {step}</source>
      <translation>第 {step} 步</translation>
    </message>
    <message>
      <source>The model has called no tool yet.</source>
      <translation>模型还没有调用任何工具。</translation>
    </message>
    <message>
      <source>Time</source>
      <translation>耗时</translation>
    </message>
    <message>
      <source>Tool</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Tool, arguments or result</source>
      <translation>工具、参数或结果</translation>
    </message>
    <message>
      <source>Waited</source>
      <translation>等待</translation>
    </message>
    <message>
      <source>Waterfall</source>
      <translation>瀑布图</translation>
    </message>
    <message>
      <source>When each call in view ran. The thin line is the wait for you. Pauses are cut to a second.</source>
      <translation>可见的各次调用在何时运行。细线是等待你的时间。调用之间的停顿最多按一秒计。</translation>
    </message>
    <message>
      <source>Which calls</source>
      <translation>显示哪些调用</translation>
    </message>
    <message>
      <source>made by a program</source>
      <translation>由程序发起</translation>
    </message>
    <message>
      <source>waited {time} for you</source>
      <translation>等待你 {time}</translation>
    </message>
    <message numerus="yes">
      <source>{count:,} calls</source>
      <comment>{count} call</comment>
      <translation>
        <numerusform>{count:,} 次调用</numerusform>
      </translation>
    </message>
    <message>
      <source>{count} failed</source>
      <translation>{count} 次失败</translation>
    </message>
    <message>
      <source>{name} · {size} characters</source>
      <translation>{name} · {size} 个字符</translation>
    </message>
    <message>
      <source>{shown} of {total}</source>
      <translation>{shown} / {total}</translation>
    </message>
    <message>
      <source>{size} characters of results</source>
      <translation>结果共 {size} 个字符</translation>
    </message>
    <message>
      <source>{time} in tools</source>
      <translation>工具耗时 {time}</translation>
    </message>
    <message>
      <source>{time} or longer</source>
      <translation>{time} 或更久</translation>
    </message>
  </context>
</TS>
