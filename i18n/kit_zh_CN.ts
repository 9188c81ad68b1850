<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>kit</name>
    <message>
      <source>A small core of tools at first, and others when they are needed.</source>
      <translation>起初只提供少量核心工具，其余按需揭示。</translation>
    </message>
    <message>
      <source>Adaptive</source>
      <translation>自适应</translation>
    </message>
    <message>
      <source>Adaptive Code</source>
      <translation>自适应（代码）</translation>
    </message>
    <message>
      <source>Adaptive Creator</source>
      <translation>自适应（创造）</translation>
    </message>
    <message>
      <source>An export holds no contents.</source>
      <translation>导出文件不含内容。</translation>
    </message>
    <message>
      <source>Approve {tool}?</source>
      <translation>是否批准 {tool}？</translation>
    </message>
    <message>
      <source>Auto</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Called: the model used it in this step.</source>
      <translation>已调用：模型在这一步使用了它。</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Carded: the model was given a short description of it.</source>
      <translation>已给卡片：模型得到了它的简短描述。</translation>
    </message>
    <message>
      <source>Copied.</source>
      <translation>已复制。</translation>
    </message>
    <message>
      <source>Copy {name}</source>
      <translation>复制{name}</translation>
    </message>
    <message>
      <source>Denied: you do not allow it.</source>
      <translation>已禁用：你不允许使用它。</translation>
    </message>
    <message>
      <source>Each mode gets the strategy that suits it. Minimal stays native.</source>
      <translation>每种模式使用适合它的策略，极简模式保持原生。</translation>
    </message>
    <message>
      <source>Empty</source>
      <translation>空</translation>
    </message>
    <message>
      <source>Export as CSV</source>
      <translation>导出为 CSV</translation>
    </message>
    <message>
      <source>Export chart</source>
      <translation>导出图表</translation>
    </message>
    <message>
      <source>Find</source>
      <translation>查找</translation>
    </message>
    <message>
      <source>Find in {name}</source>
      <translation>在{name}中查找</translation>
    </message>
    <message>
      <source>Follow live</source>
      <translation>实时跟随</translation>
    </message>
    <message>
      <source>Hidden: the model can find it, but has not been given it.</source>
      <translation>隐藏：模型可以找到它，但尚未得到它。</translation>
    </message>
    <message>
      <source>Iris only observes. Every request stays native.</source>
      <translation>Iris 只观察，所有请求保持原生。</translation>
    </message>
    <message>
      <source>Keep contents</source>
      <translation>保存内容</translation>
    </message>
    <message>
      <source>Keeps arguments, results, requests and titles in a private file, for every session that is open now or later. Secrets are struck out. Otherwise they are gone when their session closes.</source>
      <translation>把当前及今后打开的每个会话的参数、结果、请求和标题保存到一个私有文件中，密钥会被抹去。否则，这些内容会随会话关闭而消失。</translation>
    </message>
    <message>
      <source>Next page</source>
      <translation>下一页</translation>
    </message>
    <message>
      <source>Next step</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>No tool used</source>
      <translation>未使用工具</translation>
    </message>
    <message>
      <source>Not in memory: it is from before Iris attached, or has made room for newer contents.</source>
      <translation>不在内存中：它产生于 Iris 接入之前，或已为较新的内容让出空间。</translation>
    </message>
    <message>
      <source>PNG image…</source>
      <translation>PNG 图片…</translation>
    </message>
    <message>
      <source>Page</source>
      <translation>页码</translation>
    </message>
    <message>
      <source>Preserve</source>
      <translation>保持原生</translation>
    </message>
    <message>
      <source>Previous page</source>
      <translation>上一页</translation>
    </message>
    <message>
      <source>Previous step</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Recording contents is switched off in Settings.</source>
      <translation>已在设置中关闭内容记录。</translation>
    </message>
    <message>
      <source>Running {tool}</source>
      <translation>正在运行 {tool}</translation>
    </message>
    <message>
      <source>SVG drawing…</source>
      <translation>SVG 矢量图…</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Saved {path}</source>
      <translation>已保存 {path}</translation>
    </message>
    <message>
      <source>Session</source>
      <translation>会话</translation>
    </message>
    <message>
      <source>Staged: revealed, and part of the next request.</source>
      <translation>待生效：已揭示，将随下一次请求发送。</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Switched off: you turned its server or provider off.</source>
      <translation>已关闭：你关闭了它的服务器或提供方。</translation>
    </message>
    <message>
      <source>The same, for Creator mode and its plugin tools.</source>
      <translation>同样按需揭示，适用于创造模式及其插件工具。</translation>
    </message>
    <message>
      <source>The same, for the bindings that Code mode's programs call.</source>
      <translation>同样按需揭示，适用于代码模式中程序调用的绑定。</translation>
    </message>
    <message>
      <source>The session is closed, and its contents were not kept. Keep contents saves those of open sessions.</source>
      <translation>会话已关闭，其内容未保存。开启“保存内容”可保存仍打开的会话的内容。</translation>
    </message>
    <message>
      <source>Thinking</source>
      <translation>思考中</translation>
    </message>
    <message>
      <source>Today {time}</source>
      <translation>今天 {time}</translation>
    </message>
    <message>
      <source>Visible: the model has its definition or signature, and can call it.</source>
      <translation>可见：模型已得到它的定义或签名，可以调用它。</translation>
    </message>
    <message>
      <source>Waiting for your answer</source>
      <translation>等待你的回答</translation>
    </message>
    <message>
      <source>Waiting for your approval</source>
      <translation>等待你的批准</translation>
    </message>
    <message>
      <source>Waiting for your message</source>
      <translation>等待你的消息</translation>
    </message>
    <message>
      <source>Yesterday {time}</source>
      <translation>昨天 {time}</translation>
    </message>
  </context>
</TS>
