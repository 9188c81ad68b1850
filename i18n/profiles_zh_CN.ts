<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>profiles</name>
    <message>
      <source>Ask the user, and hand over files</source>
      <translation>向用户提问、交付文件</translation>
    </message>
    <message>
      <source>Change the working directory</source>
      <translation>更改工作目录</translation>
    </message>
    <message>
      <source>Delegate work to subagents</source>
      <translation>把工作委派给子智能体</translation>
    </message>
    <message>
      <source>Find files and search their contents</source>
      <translation>查找文件并搜索其内容</translation>
    </message>
    <message>
      <source>Global</source>
      <translation>全局</translation>
    </message>
    <message>
      <source>Headless</source>
      <translation>无界面</translation>
    </message>
    <message>
      <source>Inherited from {layer}: {value}</source>
      <translation>继承自{layer}：{value}</translation>
    </message>
    <message>
      <source>Inspect the harness, and create or manage its plugins</source>
      <translation>查看 Harness，创建或管理其插件</translation>
    </message>
    <message>
      <source>Keep a task list</source>
      <translation>维护任务清单</translation>
    </message>
    <message>
      <source>Limited by {where}, which nothing here can lift.</source>
      <translation>受{where}限制，在此处无法解除。</translation>
    </message>
    <message>
      <source>List and interrupt running subagents</source>
      <translation>列出和中断运行中的子智能体</translation>
    </message>
    <message>
      <source>List and read the resources of MCP servers</source>
      <translation>列出和读取 MCP 服务器的资源</translation>
    </message>
    <message>
      <source>Load a skill's instructions</source>
      <translation>加载技能的说明</translation>
    </message>
    <message>
      <source>Look at image files</source>
      <translation>查看图片文件</translation>
    </message>
    <message>
      <source>Members that are on: {value}</source>
      <translation>已开启的成员：{value}</translation>
    </message>
    <message>
      <source>Native value: {value}</source>
      <translation>原生值：{value}</translation>
    </message>
    <message>
      <source>No mode that Iris has seen has {id}.</source>
      <translation>Iris 见过的模式中都没有 {id}。</translation>
    </message>
    <message>
      <source>No session has run in a mode named {mode}. The built-in modes are {modes}.</source>
      <translation>从未有会话在名为 {mode} 的模式下运行。内置模式为 {modes}。</translation>
    </message>
    <message>
      <source>Off, because {layer} turns off {family} or leaves this out of its members.</source>
      <translation>已关闭：{layer}关闭了 {family}，或未将它列入成员。</translation>
    </message>
    <message>
      <source>Orchestrate many subagents with a script</source>
      <translation>用脚本编排多个子智能体</translation>
    </message>
    <message>
      <source>Plan {id} has been applied already.</source>
      <translation>计划 {id} 已经应用过了。</translation>
    </message>
    <message>
      <source>Plan {id} was changed after it was made. Plan again.</source>
      <translation>计划 {id} 生成后被改动过，请重新生成。</translation>
    </message>
    <message>
      <source>Read, list and stop background jobs</source>
      <translation>读取、列出和停止后台任务</translation>
    </message>
    <message>
      <source>Report to, and steer, other agents</source>
      <translation>向其他智能体汇报或下达指示</translation>
    </message>
    <message>
      <source>Runs the programs of Code mode</source>
      <translation>运行代码模式的程序</translation>
    </message>
    <message>
      <source>Search the web and fetch pages</source>
      <translation>搜索网络并获取网页</translation>
    </message>
    <message>
      <source>Set and change reminders</source>
      <translation>设置和修改提醒</translation>
    </message>
    <message>
      <source>Set here: {value}</source>
      <translation>在此设置：{value}</translation>
    </message>
    <message>
      <source>Shell and file tools that every session starts with</source>
      <translation>每个会话一开始就有的 Shell 和文件工具</translation>
    </message>
    <message>
      <source>Submit a plan and leave plan mode</source>
      <translation>提交计划并退出计划模式</translation>
    </message>
    <message>
      <source>Switched off on the Providers page.</source>
      <translation>已在“提供方”页面关闭。</translation>
    </message>
    <message>
      <source>The bundled harness could not be probed: {reason}</source>
      <translation>无法探测内置 Harness：{reason}</translation>
    </message>
    <message>
      <source>The change is made, but {path} cannot be written: {reason}</source>
      <translation>更改已完成，但无法写入 {path}：{reason}</translation>
    </message>
    <message>
      <source>The last apply cannot be undone. Changed since: {what}.</source>
      <translation>无法撤销上次应用。此后发生了变化：{what}。</translation>
    </message>
    <message>
      <source>The plan changes nothing.</source>
      <translation>此计划没有任何更改。</translation>
    </message>
    <message>
      <source>The plan is blocked. {reasons}</source>
      <translation>此计划无法应用。{reasons}</translation>
    </message>
    <message>
      <source>The plan is over {days} days old. Plan again.</source>
      <translation>此计划已超过 {days} 天，请重新生成。</translation>
    </message>
    <message>
      <source>The plan is stale. Changed since: {what}.</source>
      <translation>计划已过时。此后发生了变化：{what}。</translation>
    </message>
    <message>
      <source>There is no apply to undo.</source>
      <translation>没有可撤销的应用。</translation>
    </message>
    <message>
      <source>There is no plan {id}. Plans are kept for {days} days.</source>
      <translation>找不到计划 {id}。计划只保留 {days} 天。</translation>
    </message>
    <message>
      <source>This mode does not have it.</source>
      <translation>此模式没有这一项。</translation>
    </message>
    <message>
      <source>Tools that every session can call by their signatures</source>
      <translation>每个会话都能按签名调用的工具</translation>
    </message>
    <message>
      <source>Work towards a long-running goal</source>
      <translation>推进长期目标</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>custom</source>
      <translation>已定制</translation>
    </message>
    <message>
      <source>inherited</source>
      <translation>继承</translation>
    </message>
    <message>
      <source>no members</source>
      <translation>无成员</translation>
    </message>
    <message>
      <source>off</source>
      <translation>关</translation>
    </message>
    <message>
      <source>on</source>
      <translation>开</translation>
    </message>
    <message>
      <source>only {allowed}</source>
      <translation>仅 {allowed} 项</translation>
    </message>
    <message>
      <source>only {names}</source>
      <translation>仅 {names}</translation>
    </message>
    <message>
      <source>text</source>
      <translation>文本</translation>
    </message>
    <message>
      <source>the comments or layout of config.yaml</source>
      <translation>config.yaml 的注释或排版</translation>
    </message>
    <message>
      <source>true or false</source>
      <translation>true 或 false</translation>
    </message>
    <message>
      <source>{allowed} of {known}</source>
      <translation>{allowed} / {known}</translation>
    </message>
    <message>
      <source>{change} (needed by {id})</source>
      <translation>{change}（{id} 依赖它）</translation>
    </message>
    <message>
      <source>{id} has no field named {subject} that a Profile may set.</source>
      <translation>{id} 没有可由配置档设置的字段 {subject}。</translation>
    </message>
    <message>
      <source>{id} has no member named {subject}.</source>
      <translation>{id} 没有名为 {subject} 的成员。</translation>
    </message>
    <message>
      <source>{id} has no members; only a pack, a server or a provider has</source>
      <translation>{id} 没有成员；只有工具包、服务器和提供方才有成员</translation>
    </message>
    <message>
      <source>{id} in {mode}</source>
      <translation>{mode}模式的 {id}</translation>
    </message>
    <message>
      <source>{id} is denied by {where}, and cannot be allowed here.</source>
      <translation>{id} 已被{where}禁用，无法在此处允许。</translation>
    </message>
    <message>
      <source>{id} is switched off on the Providers page, which no Profile can overrule.</source>
      <translation>{id} 已在“提供方”页面关闭，配置档无法将其开启。</translation>
    </message>
    <message>
      <source>{id}: this value does not suit {key}.</source>
      <translation>{id}：此值不适用于 {key}。</translation>
    </message>
    <message>
      <source>{key}: {problem}</source>
      <translation>{key}：{problem}</translation>
    </message>
    <message>
      <source>{mode} cannot have {id}: the mode lacks it, or its module is missing.</source>
      <translation>{mode}无法使用 {id}：此模式没有它，或找不到它的模块。</translation>
    </message>
    <message>
      <source>{mode}: {id} and {subject} both have a tool named {name}.</source>
      <translation>{mode}：{id} 和 {subject} 都有名为 {name} 的工具。</translation>
    </message>
    <message>
      <source>{mode}: {id} needs a value for {subject}.</source>
      <translation>{mode}：{id} 的 {subject} 必须有值。</translation>
    </message>
    <message>
      <source>{mode}: {id} needs {subject}, which is turned off or left out.</source>
      <translation>{mode}：{id} 依赖 {subject}，而后者已被关闭或排除。</translation>
    </message>
    <message>
      <source>{mode}: {id} needs {subject}, which this mode does not have.</source>
      <translation>{mode}：{id} 依赖 {subject}，而此模式没有后者。</translation>
    </message>
    <message>
      <source>{mode}: {subject} of {id} takes {expected}, not {given}.</source>
      <translation>{mode}：{id} 的 {subject} 应为{expected}，而不是 {given}。</translation>
    </message>
  </context>
</TS>
