<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>protocol</name>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Creator</source>
      <translation>创造</translation>
    </message>
    <message>
      <source>Minimal</source>
      <translation>极简</translation>
    </message>
    <message>
      <source>Standard</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>another tool is already named {name}</source>
      <translation>已有其他工具名为 {name}</translation>
    </message>
    <message>
      <source>it crashed or blocked the harness</source>
      <translation>它使 Harness 崩溃或卡住了</translation>
    </message>
    <message>
      <source>it did not register {names}</source>
      <translation>它没有注册 {names}</translation>
    </message>
    <message>
      <source>it did not start within {seconds} s</source>
      <translation>未能在 {seconds} 秒内启动</translation>
    </message>
    <message>
      <source>it needs services that this harness does not have: {names}</source>
      <translation>需要此 Harness 没有的服务：{names}</translation>
    </message>
    <message>
      <source>its process ended</source>
      <translation>进程已结束</translation>
    </message>
    <message>
      <source>its process ended with exit code {status}</source>
      <translation>进程已结束，退出码为 {status}</translation>
    </message>
    <message>
      <source>its process was ended by {signal}</source>
      <translation>进程被 {signal} 终止</translation>
    </message>
    <message>
      <source>the environment variable {name} is not set</source>
      <translation>环境变量 {name} 未设置</translation>
    </message>
    <message>
      <source>the program {program} cannot be started ({reason})</source>
      <translation>无法启动程序 {program}（{reason}）</translation>
    </message>
    <message>
      <source>the server answered with HTTP {status}</source>
      <translation>服务器返回了 HTTP {status}</translation>
    </message>
    <message>
      <source>the server cannot be reached ({reason})</source>
      <translation>无法连接到服务器（{reason}）</translation>
    </message>
    <message>
      <source>the server lets only known apps sign in, so give it a token in a header</source>
      <translation>该服务器只允许已登记的应用登录，请在请求头中提供令牌</translation>
    </message>
    <message>
      <source>the server no longer has the tool {name}</source>
      <translation>服务器上已没有工具 {name}</translation>
    </message>
    <message>
      <source>the server no longer knows this connection, as after a restart</source>
      <translation>服务器已不认得此连接，可能是重启过</translation>
    </message>
    <message>
      <source>the server no longer takes its token</source>
      <translation>服务器已不再接受当前令牌</translation>
    </message>
    <message>
      <source>the server speaks only SSE, so its settings need type: sse</source>
      <translation>该服务器只支持 SSE，请在其设置中写上 type: sse</translation>
    </message>
    <message>
      <source>the working directory {path} does not exist</source>
      <translation>工作目录 {path} 不存在</translation>
    </message>
    <message>
      <source>you need to sign in</source>
      <translation>需要先登录</translation>
    </message>
  </context>
</TS>
