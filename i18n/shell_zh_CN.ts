<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>shell</name>
    <message>
      <source>Agents that are at work in it stop too. Their sessions are kept.</source>
      <translation>其中正在工作的智能体也会停止，它们的会话将保留。</translation>
    </message>
    <message>
      <source>Among {count} capabilities, search by meaning finds more. Its model runs locally.</source>
      <translation>当前有 {count} 项能力，按语义搜索能找得更全。模型在本机运行。</translation>
    </message>
    <message>
      <source>Aperture</source>
      <translation>光圈</translation>
    </message>
    <message>
      <source>Apply</source>
      <translation>应用</translation>
    </message>
    <message>
      <source>Apply new denials now</source>
      <translation>立即应用新的禁用项</translation>
    </message>
    <message>
      <source>Apply new denials now?</source>
      <translation>立即应用新的禁用规则？</translation>
    </message>
    <message>
      <source>Bridge stopped</source>
      <translation>桥接服务已停止</translation>
    </message>
    <message>
      <source>Calls</source>
      <translation>调用</translation>
    </message>
    <message>
      <source>Cancel</source>
      <translation>取消</translation>
    </message>
    <message>
      <source>Capabilities</source>
      <translation>能力</translation>
    </message>
    <message>
      <source>Connect a harness</source>
      <translation>连接 Harness</translation>
    </message>
    <message>
      <source>Connected</source>
      <translation>已连接</translation>
    </message>
    <message>
      <source>Connecting…</source>
      <translation>正在连接…</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete session…</source>
      <translation>删除会话…</translation>
    </message>
    <message>
      <source>Delete this session?</source>
      <translation>删除此会话？</translation>
    </message>
    <message>
      <source>Disable Iris</source>
      <translation>关闭 Iris</translation>
    </message>
    <message>
      <source>Disable Iris for this session</source>
      <translation>为此会话关闭 Iris</translation>
    </message>
    <message>
      <source>Dismiss</source>
      <translation>关闭提示</translation>
    </message>
    <message>
      <source>Download and enable</source>
      <translation>下载并启用</translation>
    </message>
    <message>
      <source>Enable Iris</source>
      <translation>启用 Iris</translation>
    </message>
    <message>
      <source>Enable Iris for this session</source>
      <translation>为此会话启用 Iris</translation>
    </message>
    <message>
      <source>Ended</source>
      <translation>已结束</translation>
    </message>
    <message numerus="yes">
      <source>Except in {count:,} sessions, where you switched it on.</source>
      <comment>Except in {count} session, where you switched it on.</comment>
      <translation>
        <numerusform>你单独开启的 {count:,} 个会话除外。</numerusform>
      </translation>
    </message>
    <message>
      <source>Export session</source>
      <translation>导出会话</translation>
    </message>
    <message>
      <source>Export session…</source>
      <translation>导出会话…</translation>
    </message>
    <message>
      <source>Export steps as CSV…</source>
      <translation>将步骤导出为 CSV…</translation>
    </message>
    <message>
      <source>Graph</source>
      <translation>关系图</translation>
    </message>
    <message>
      <source>Import session</source>
      <translation>导入会话</translation>
    </message>
    <message>
      <source>Import session…</source>
      <translation>导入会话…</translation>
    </message>
    <message>
      <source>Imported</source>
      <translation>已导入</translation>
    </message>
    <message>
      <source>Iris is off</source>
      <translation>Iris 已关闭</translation>
    </message>
    <message>
      <source>Iris is off, but the denials of your Profiles still apply.</source>
      <translation>Iris 已关闭，但配置档中的禁用规则仍然生效。</translation>
    </message>
    <message>
      <source>Iris is on</source>
      <translation>Iris 已开启</translation>
    </message>
    <message>
      <source>Iris is still in the tray</source>
      <translation>Iris 仍在托盘中运行</translation>
    </message>
    <message>
      <source>Iris only observes</source>
      <translation>Iris 仅观察</translation>
    </message>
    <message>
      <source>Iris sessions</source>
      <translation>Iris 会话</translation>
    </message>
    <message>
      <source>Iris starts afresh, with none of its denials or servers. It keeps a copy of them.</source>
      <translation>Iris 将从头开始，不再使用其中的禁用项和服务器，但会保留一份副本。</translation>
    </message>
    <message>
      <source>Iris writes the last good settings back, with your comments.</source>
      <translation>Iris 将写回最近一次有效的设置，并保留你的注释。</translation>
    </message>
    <message>
      <source>Iris's record of “{title}” and its subagents is deleted for good. The harness keeps its own.</source>
      <translation>Iris 对“{title}”及其子智能体的记录将被永久删除。Harness 自己的记录不受影响。</translation>
    </message>
    <message>
      <source>Language</source>
      <translation>语言</translation>
    </message>
    <message>
      <source>Leave the demo</source>
      <translation>退出演示</translation>
    </message>
    <message>
      <source>Ledger</source>
      <translation>账本</translation>
    </message>
    <message>
      <source>Lift its denials and reset</source>
      <translation>解除禁用项并重置</translation>
    </message>
    <message>
      <source>Live</source>
      <translation>进行中</translation>
    </message>
    <message>
      <source>Live and past sessions appear here.</source>
      <translation>进行中的会话和历史会话都会显示在这里。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>New sessions lack these servers while Iris is off: {names}.</source>
      <translation>Iris 关闭期间，新会话将没有这些服务器：{names}。</translation>
    </message>
    <message>
      <source>No bridge</source>
      <translation>无桥接服务</translation>
    </message>
    <message>
      <source>No harness</source>
      <translation>未连接 Harness</translation>
    </message>
    <message>
      <source>No harness is connected.</source>
      <translation>尚未连接 Harness。</translation>
    </message>
    <message>
      <source>No session is at work</source>
      <translation>没有会话在工作</translation>
    </message>
    <message>
      <source>No session matches.</source>
      <translation>没有匹配的会话。</translation>
    </message>
    <message>
      <source>Open Iris</source>
      <translation>打开 Iris</translation>
    </message>
    <message>
      <source>Open Iris to see its error.</source>
      <translation>打开 Iris 查看错误。</translation>
    </message>
    <message>
      <source>Open config.yaml</source>
      <translation>打开 config.yaml</translation>
    </message>
    <message>
      <source>Open in browser</source>
      <translation>在浏览器中打开</translation>
    </message>
    <message>
      <source>Overview</source>
      <translation>总览</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>页面</translation>
    </message>
    <message>
      <source>Pages of the session</source>
      <translation>会话页面</translation>
    </message>
    <message>
      <source>Parts of this project's .iris.yaml wait for your trust.</source>
      <translation>此项目的 .iris.yaml 中有内容等待你信任。</translation>
    </message>
    <message>
      <source>Past sessions</source>
      <translation>历史会话</translation>
    </message>
    <message>
      <source>Policy</source>
      <translation>策略</translation>
    </message>
    <message>
      <source>Profiles</source>
      <translation>配置档</translation>
    </message>
    <message>
      <source>Providers</source>
      <translation>提供方</translation>
    </message>
    <message>
      <source>Quit</source>
      <translation>退出</translation>
    </message>
    <message>
      <source>Quit it from the icon's menu.</source>
      <translation>可从图标的菜单中退出。</translation>
    </message>
    <message>
      <source>Rename the session</source>
      <translation>重命名会话</translation>
    </message>
    <message>
      <source>Rename…</source>
      <translation>重命名…</translation>
    </message>
    <message>
      <source>Request</source>
      <translation>请求</translation>
    </message>
    <message>
      <source>Reset</source>
      <translation>重置</translation>
    </message>
    <message>
      <source>Restore</source>
      <translation>恢复</translation>
    </message>
    <message>
      <source>Restore config.yaml</source>
      <translation>恢复 config.yaml</translation>
    </message>
    <message>
      <source>Restore or reset config.yaml</source>
      <translation>恢复或重置 config.yaml</translation>
    </message>
    <message>
      <source>Restore or reset…</source>
      <translation>恢复或重置…</translation>
    </message>
    <message>
      <source>Review…</source>
      <translation>审阅…</translation>
    </message>
    <message>
      <source>Running</source>
      <translation>运行中</translation>
    </message>
    <message>
      <source>Save</source>
      <translation>保存</translation>
    </message>
    <message>
      <source>Scripted demo</source>
      <translation>脚本演示</translation>
    </message>
    <message>
      <source>Scripted model</source>
      <translation>脚本模型</translation>
    </message>
    <message>
      <source>Search sessions</source>
      <translation>搜索会话</translation>
    </message>
    <message>
      <source>Semantic search</source>
      <translation>语义搜索</translation>
    </message>
    <message>
      <source>Session actions</source>
      <translation>会话操作</translation>
    </message>
    <message>
      <source>Sessions</source>
      <translation>会话</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Show Overview</source>
      <translation>查看总览</translation>
    </message>
    <message>
      <source>Show Profiles</source>
      <translation>查看配置档</translation>
    </message>
    <message>
      <source>Start the bridge</source>
      <translation>启动桥接服务</translation>
    </message>
    <message>
      <source>Stop</source>
      <translation>停止</translation>
    </message>
    <message>
      <source>Stop the bundled harness</source>
      <translation>停止内置 Harness</translation>
    </message>
    <message>
      <source>Stop the bundled harness?</source>
      <translation>停止内置 Harness？</translation>
    </message>
    <message>
      <source>Subagent</source>
      <translation>子智能体</translation>
    </message>
    <message>
      <source>The agent has a question for you.</source>
      <translation>智能体有问题要问你。</translation>
    </message>
    <message>
      <source>The agent needs your approval.</source>
      <translation>智能体需要你的批准。</translation>
    </message>
    <message>
      <source>The bundled harness is running.</source>
      <translation>内置 Harness 正在运行。</translation>
    </message>
    <message>
      <source>The harness is starting</source>
      <translation>Harness 正在启动</translation>
    </message>
    <message>
      <source>The harness sends every tool that you have not denied.</source>
      <translation>Harness 会发送你未禁用的全部工具。</translation>
    </message>
    <message>
      <source>The last good settings stay in force. {problem}</source>
      <translation>上一份有效的设置继续生效。{problem}</translation>
    </message>
    <message>
      <source>The name is kept in Iris's journal and in exports.</source>
      <translation>名称会保存在 Iris 的日志库和导出文件中。</translation>
    </message>
    <message>
      <source>The new denials are in force in this session.</source>
      <translation>新的禁用规则已在此会话中生效。</translation>
    </message>
    <message>
      <source>These MCP servers are not connected, or offer no tools: {names}</source>
      <translation>以下 MCP 服务器未连接，或没有提供工具：{names}</translation>
    </message>
    <message>
      <source>This session keeps the Profile that it started with, which has since changed.</source>
      <translation>此会话沿用开始时的配置档，而配置档此后已更改。</translation>
    </message>
    <message>
      <source>This session loses what its Profile now denies. Nothing is given back, and its cache may break once.</source>
      <translation>此会话将失去配置档现在禁用的能力。已禁用的不会恢复，缓存可能失效一次。</translation>
    </message>
    <message>
      <source>This session stays native: {reason}.</source>
      <translation>此会话保持原生：{reason}。</translation>
    </message>
    <message>
      <source>Today: {amount}</source>
      <translation>今天：{amount}</translation>
    </message>
    <message>
      <source>Today: {amount}, and a model with no price</source>
      <translation>今天：{amount}，另有模型未设价格</translation>
    </message>
    <message numerus="yes">
      <source>Tools are revealed as needed, except in {count:,} running sessions.</source>
      <comment>Tools are revealed as needed, except in {count} running session.</comment>
      <translation>
        <numerusform>工具按需揭示，{count:,} 个运行中的会话除外。</numerusform>
      </translation>
    </message>
    <message>
      <source>Tools are revealed as needed, in Standard, Code and Creator mode.</source>
      <translation>在标准、代码和创造模式下，工具按需揭示。</translation>
    </message>
    <message>
      <source>Tools are revealed as needed, in every mode but Minimal.</source>
      <translation>除极简模式外，工具均按需揭示。</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
    <message>
      <source>Under Preserve, the harness sends every tool that you have not denied.</source>
      <translation>在“保持原生”策略下，Harness 会发送你未禁用的全部工具。</translation>
    </message>
    <message>
      <source>What to do</source>
      <translation>处理方式</translation>
    </message>
    <message>
      <source>config.yaml is reset. The old settings are in {path}.</source>
      <translation>config.yaml 已重置，原设置保存在 {path}。</translation>
    </message>
    <message>
      <source>config.yaml is restored.</source>
      <translation>config.yaml 已恢复。</translation>
    </message>
    <message>
      <source>{cause} Its denials still hold.</source>
      <translation>{cause}其中的禁用项仍然有效。</translation>
    </message>
    <message numerus="yes">
      <source>{count:,} calls failed</source>
      <comment>{count} call failed</comment>
      <translation>
        <numerusform>{count:,} 次调用失败</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} sessions at work</source>
      <comment>{count} session at work</comment>
      <translation>
        <numerusform>{count:,} 个会话正在工作</numerusform>
      </translation>
    </message>
    <message numerus="yes">
      <source>{count:,} steps</source>
      <comment>{count} step</comment>
      <translation>
        <numerusform>{count:,} 步</numerusform>
      </translation>
    </message>
    <message>
      <source>{name} has failed</source>
      <translation>{name} 出错了</translation>
    </message>
  </context>
</TS>
