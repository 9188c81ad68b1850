<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>pages</name>
    <message>
      <source>All projects</source>
      <translation>所有项目</translation>
    </message>
    <message>
      <source>Another folder…</source>
      <translation>其他文件夹…</translation>
    </message>
    <message>
      <source>Choose a project</source>
      <translation>选择项目</translation>
    </message>
    <message>
      <source>Deny</source>
      <translation>禁用</translation>
    </message>
    <message>
      <source>Deny {id} in this session?</source>
      <translation>在此会话中禁用 {id}？</translation>
    </message>
    <message>
      <source>Did not start: {names}</source>
      <translation>未能启动：{names}</translation>
    </message>
    <message>
      <source>For whom</source>
      <translation>适用对象</translation>
    </message>
    <message>
      <source>In your config.yaml, for {root} alone</source>
      <translation>保存在你的 config.yaml 中，仅用于 {root}</translation>
    </message>
    <message>
      <source>In {path}, to commit for your team</source>
      <translation>保存在 {path}，可提交给团队共用</translation>
    </message>
    <message>
      <source>Its denials hold already. What it runs will run as you, outside the harness's sandbox, and can read your files and keys. Any later change waits for you again.</source>
      <translation>其中的禁用项已经生效。它启动的程序将以你的身份在 Harness 沙箱之外运行，能够读取你的文件和密钥。此后的任何更改都需要你再次信任。</translation>
    </message>
    <message>
      <source>No step yet</source>
      <translation>还没有步骤</translation>
    </message>
    <message>
      <source>Opening the session…</source>
      <translation>正在打开会话…</translation>
    </message>
    <message>
      <source>Parts of this project's .iris.yaml wait for your trust.</source>
      <translation>此项目的 .iris.yaml 中有内容等待你信任。</translation>
    </message>
    <message>
      <source>Pinned {name}. Sessions have it from their next turn.</source>
      <translation>已固定 {name}。各会话从下一轮起可见。</translation>
    </message>
    <message>
      <source>Private</source>
      <translation>私有</translation>
    </message>
    <message>
      <source>Review…</source>
      <translation>审阅…</translation>
    </message>
    <message>
      <source>Scope</source>
      <translation>范围</translation>
    </message>
    <message>
      <source>Send a message in the harness, and its first request appears here.</source>
      <translation>在 Harness 中发送一条消息，它的第一个请求就会显示在这里。</translation>
    </message>
    <message>
      <source>Shared</source>
      <translation>共享</translation>
    </message>
    <message>
      <source>The model gets {name} at its next step.</source>
      <translation>模型将在下一步得到 {name}。</translation>
    </message>
    <message>
      <source>This session and its subagents lose it for good, and the cache may break once. Other sessions keep it.</source>
      <translation>此会话及其子智能体将永久失去它，缓存可能失效一次。其他会话不受影响。</translation>
    </message>
    <message>
      <source>Those words now find {name}.</source>
      <translation>现在用这些词可以搜到 {name}。</translation>
    </message>
    <message>
      <source>Trust</source>
      <translation>信任</translation>
    </message>
    <message>
      <source>Trust the settings of {project}?</source>
      <translation>信任 {project} 的设置？</translation>
    </message>
    <message>
      <source>Trusted. New sessions start with it.</source>
      <translation>已信任，新会话将采用这些设置。</translation>
    </message>
    <message>
      <source>Unpinned {name}. Running sessions keep it.</source>
      <translation>已取消固定 {name}。运行中的会话仍会保留它。</translation>
    </message>
    <message>
      <source>What waits for your trust</source>
      <translation>等待你信任的内容</translation>
    </message>
    <message numerus="yes">
      <source>{count:,} projects have private servers too</source>
      <comment>{count} project has private servers too</comment>
      <translation>
        <numerusform>另有 {count:,} 个项目设有私有服务器</numerusform>
      </translation>
    </message>
    <message>
      <source>{id} is denied in this session.</source>
      <translation>已在此会话中禁用 {id}。</translation>
    </message>
    <message>
      <source>{source} is switched off.</source>
      <translation>{source} 已关闭。</translation>
    </message>
    <message>
      <source>{source} is switched on.</source>
      <translation>{source} 已开启。</translation>
    </message>
  </context>
</TS>
