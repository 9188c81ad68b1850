<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>profiles</name>
    <message>
      <source>A running session can take new denials, but nothing lifts one there.</source>
      <translation>运行中的会话可以接受新的禁用项，但已有的禁用项无法解除。</translation>
    </message>
    <message>
      <source>All are allowed, also those that are found later.</source>
      <translation>允许全部成员，包括以后发现的。</translation>
    </message>
    <message>
      <source>Allow {id}</source>
      <translation>允许 {id}</translation>
    </message>
    <message>
      <source>Allowlist</source>
      <translation>允许列表</translation>
    </message>
    <message>
      <source>Also apply new denials to the running session now</source>
      <translation>同时立即对运行中的会话应用新的禁用项</translation>
    </message>
    <message>
      <source>Another program keeps {path} locked.</source>
      <translation>另一个程序一直锁定着 {path}。</translation>
    </message>
    <message>
      <source>Applied. New sessions start with it.</source>
      <translation>已应用，对新会话生效。</translation>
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
      <source>Apply new denials to all</source>
      <translation>全部应用新的禁用项</translation>
    </message>
    <message>
      <source>Blocked: {reason}</source>
      <translation>无法应用：{reason}</translation>
    </message>
    <message>
      <source>Cannot write {path}: {reason}</source>
      <translation>无法写入 {path}：{reason}</translation>
    </message>
    <message>
      <source>Changes not yet applied: {count}</source>
      <translation>尚未应用的更改：{count}</translation>
    </message>
    <message>
      <source>Changes to config.yaml</source>
      <translation>对 config.yaml 的更改</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Creator</source>
      <translation>创造</translation>
    </message>
    <message>
      <source>Deny {id}</source>
      <translation>禁用 {id}</translation>
    </message>
    <message>
      <source>Denying a tool is no sandbox while a shell is allowed.</source>
      <translation>只要还允许使用 Shell，禁用工具就不等于沙箱。</translation>
    </message>
    <message>
      <source>Discard</source>
      <translation>放弃</translation>
    </message>
    <message>
      <source>Filled: set here    ← from Global    ↑ from its family    – not in this mode</source>
      <translation>有底色：在此设置    ← 继承自全局    ↑ 取决于所属分组    – 此模式没有</translation>
    </message>
    <message>
      <source>Filter members</source>
      <translation>筛选成员</translation>
    </message>
    <message>
      <source>Filter recipes</source>
      <translation>筛选配方</translation>
    </message>
    <message>
      <source>First request</source>
      <translation>首次请求</translation>
    </message>
    <message>
      <source>From the bundled harness until you run a session: {modes}</source>
      <translation>运行会话之前，以下模式的数据来自内置 Harness：{modes}</translation>
    </message>
    <message>
      <source>From {layer}</source>
      <translation>继承自{layer}</translation>
    </message>
    <message>
      <source>Gains {count}</source>
      <translation>获得 {count} 项</translation>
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
      <source>In every mode</source>
      <translation>所有模式</translation>
    </message>
    <message>
      <source>Inherit</source>
      <translation>继承</translation>
    </message>
    <message>
      <source>Inherit {name}</source>
      <translation>继承 {name}</translation>
    </message>
    <message>
      <source>Inherited from {layer}: {value}</source>
      <translation>继承自{layer}：{value}</translation>
    </message>
    <message>
      <source>It was down, or failed to start, in the latest session.</source>
      <translation>在最近的会话中离线或启动失败。</translation>
    </message>
    <message>
      <source>Its module is missing.</source>
      <translation>找不到它的模块。</translation>
    </message>
    <message>
      <source>Loses {count}</source>
      <translation>失去 {count} 项</translation>
    </message>
    <message>
      <source>Members</source>
      <translation>成员</translation>
    </message>
    <message>
      <source>Members that are found later stay hidden.</source>
      <translation>以后发现的成员将保持隐藏。</translation>
    </message>
    <message>
      <source>Members that are on: {value}</source>
      <translation>已开启的成员：{value}</translation>
    </message>
    <message>
      <source>Minimal</source>
      <translation>极简</translation>
    </message>
    <message>
      <source>Native value</source>
      <translation>原生值</translation>
    </message>
    <message>
      <source>Native value: {value}</source>
      <translation>原生值：{value}</translation>
    </message>
    <message>
      <source>Needs {ids}</source>
      <translation>依赖 {ids}</translation>
    </message>
    <message>
      <source>New sessions are denied it already. This one started before that.</source>
      <translation>新会话已禁用它，但此会话在那之前就已开始。</translation>
    </message>
    <message>
      <source>New sessions may use {id}. Running ones keep their denials.</source>
      <translation>新会话可以使用 {id}，运行中的会话仍保留原有禁用项。</translation>
    </message>
    <message>
      <source>New sessions start with this. Running ones keep their generation.</source>
      <translation>对新会话生效，运行中的会话保留原来的版本代。</translation>
    </message>
    <message>
      <source>New settings</source>
      <translation>设置变更</translation>
    </message>
    <message>
      <source>No change (estimate)</source>
      <translation>不变（估算）</translation>
    </message>
    <message>
      <source>No mode gains or loses anything that it has now.</source>
      <translation>各模式现有的能力没有增减。</translation>
    </message>
    <message>
      <source>No mode has this now. Its override holds if it appears.</source>
      <translation>目前没有任何模式包含它。一旦出现，覆盖设置即会生效。</translation>
    </message>
    <message>
      <source>No mode is known yet</source>
      <translation>还没有任何模式的数据</translation>
    </message>
    <message>
      <source>No mode that Iris has seen has {id}.</source>
      <translation>Iris 见过的模式中都没有 {id}。</translation>
    </message>
    <message>
      <source>No recipe matches.</source>
      <translation>没有匹配的配方。</translation>
    </message>
    <message>
      <source>No session has run in a mode named {mode}. The built-in modes are {modes}.</source>
      <translation>从未有会话在名为 {mode} 的模式下运行。内置模式为 {modes}。</translation>
    </message>
    <message>
      <source>None is known now.</source>
      <translation>目前没有已知成员。</translation>
    </message>
    <message>
      <source>Not shown, since Iris has not seen their tools yet: {modes}</source>
      <translation>Iris 尚未见过以下模式的工具，因此未列出：{modes}</translation>
    </message>
    <message>
      <source>Off</source>
      <translation>已关闭</translation>
    </message>
    <message>
      <source>Off, because {layer} turns off {family} or leaves this out of its members.</source>
      <translation>已关闭：{layer}关闭了 {family}，或未将它列入成员。</translation>
    </message>
    <message>
      <source>On</source>
      <translation>已开启</translation>
    </message>
    <message>
      <source>Only in {mode}</source>
      <translation>仅{mode}模式</translation>
    </message>
    <message>
      <source>Only these</source>
      <translation>仅限所选</translation>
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
      <source>Preview</source>
      <translation>预览</translation>
    </message>
    <message>
      <source>Preview and apply…</source>
      <translation>预览并应用…</translation>
    </message>
    <message>
      <source>Reading what each mode has…</source>
      <translation>正在读取各模式的能力…</translation>
    </message>
    <message>
      <source>Recipe</source>
      <translation>配方</translation>
    </message>
    <message>
      <source>Recipes by Profile</source>
      <translation>各配置档的配方</translation>
    </message>
    <message>
      <source>Required</source>
      <translation>必填</translation>
    </message>
    <message>
      <source>Running sessions on an earlier generation</source>
      <translation>仍在旧版本代上运行的会话</translation>
    </message>
    <message>
      <source>Scope</source>
      <translation>范围</translation>
    </message>
    <message>
      <source>Selection</source>
      <translation>选用</translation>
    </message>
    <message>
      <source>Set here</source>
      <translation>在此设置</translation>
    </message>
    <message>
      <source>Set here: {value}</source>
      <translation>在此设置：{value}</translation>
    </message>
    <message>
      <source>Standard</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>Starting the bundled harness once, to list the tools of its modes…</source>
      <translation>正在启动内置 Harness 以列出各模式的工具，仅需一次…</translation>
    </message>
    <message>
      <source>Switched off on the Providers page.</source>
      <translation>已在“提供方”页面关闭。</translation>
    </message>
    <message>
      <source>The Profiles cannot be shown</source>
      <translation>无法显示配置档</translation>
    </message>
    <message>
      <source>The bundled harness could not be probed: {reason}</source>
      <translation>无法探测内置 Harness：{reason}</translation>
    </message>
    <message>
      <source>The change is in config.yaml, but {path} cannot be written: {reason}</source>
      <translation>更改已写入 config.yaml，但无法写入 {path}：{reason}</translation>
    </message>
    <message>
      <source>The estimate leaves out guidance text and cards.</source>
      <translation>估算不含指引文本和卡片。</translation>
    </message>
    <message>
      <source>The last apply cannot be undone. Changed since: {what}.</source>
      <translation>无法撤销上次应用。此后发生了变化：{what}。</translation>
    </message>
    <message>
      <source>The last apply is undone.</source>
      <translation>已撤销上次应用。</translation>
    </message>
    <message>
      <source>The list comes from Global. A list here replaces it.</source>
      <translation>列表继承自全局，在此设置的列表会整体取代它。</translation>
    </message>
    <message>
      <source>The new denials now hold there. No denial was lifted.</source>
      <translation>新的禁用项已生效，原有禁用项均未解除。</translation>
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
      <source>This plan is blocked:</source>
      <translation>此计划无法应用：</translation>
    </message>
    <message>
      <source>Tick all</source>
      <translation>全选</translation>
    </message>
    <message>
      <source>Tick none</source>
      <translation>全不选</translation>
    </message>
    <message>
      <source>Undo</source>
      <translation>撤销</translation>
    </message>
    <message>
      <source>Undo last apply</source>
      <translation>撤销上次应用</translation>
    </message>
    <message>
      <source>Undo the last apply?</source>
      <translation>撤销上次应用？</translation>
    </message>
    <message>
      <source>What each mode may use</source>
      <translation>各模式可用的能力</translation>
    </message>
    <message>
      <source>Wrong already, and no obstacle to this plan:</source>
      <translation>以下问题早已存在，不影响此计划：</translation>
    </message>
    <message>
      <source>Wrong type</source>
      <translation>类型不符</translation>
    </message>
    <message>
      <source>a number</source>
      <translation>数字</translation>
    </message>
    <message>
      <source>config.yaml cannot name this. Leave it out of its family's members instead.</source>
      <translation>无法在 config.yaml 中单独指定它，请改为从所属分组的成员中排除。</translation>
    </message>
    <message>
      <source>custom</source>
      <translation>已定制</translation>
    </message>
    <message>
      <source>expected a mode, such as standard; what holds for all goes under global</source>
      <translation>应为模式名，例如 standard；适用于所有模式的设置请写在 global 下</translation>
    </message>
    <message>
      <source>expected an id such as tool:bash, skill:pdf, mcp:github, mcp:github/create_issue, pack:web or provider:text-tools, with no wildcard</source>
      <translation>应为不含通配符的 ID，例如 tool:bash、skill:pdf、mcp:github、mcp:github/create_issue、pack:web 或 provider:text-tools</translation>
    </message>
    <message>
      <source>expected text, a number, true or false</source>
      <translation>应为文本、数字、true 或 false</translation>
    </message>
    <message>
      <source>inherited</source>
      <translation>继承</translation>
    </message>
    <message>
      <source>members is blank; write members: [] to allow none, or remove the key</source>
      <translation>members 为空；若不允许任何成员请写 members: []，否则请删除此键</translation>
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
      <source>the harness calls this mode {mode}</source>
      <translation>Harness 把这个模式称为 {mode}</translation>
    </message>
    <message>
      <source>this is one of Iris's own controls; turn Iris off instead</source>
      <translation>这是 Iris 自己的控制工具；请改为关闭 Iris</translation>
    </message>
    <message>
      <source>this says nothing; to deny it, write selected: false</source>
      <translation>此项没有内容；若要禁用，请写 selected: false</translation>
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
      <source>{id} is denied in new sessions.</source>
      <translation>新会话将禁用 {id}。</translation>
    </message>
    <message>
      <source>{id} is denied, in the running session too.</source>
      <translation>已禁用 {id}，运行中的会话同时生效。</translation>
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
    <message>
      <source>{names} and {count} more</source>
      <translation>{names} 及另外 {count} 项</translation>
    </message>
    <message>
      <source>{name} (not offered now)</source>
      <translation>{name}（当前未提供）</translation>
    </message>
    <message>
      <source>{path} shares this block through a YAML alias. Edit it by hand.</source>
      <translation>{path} 通过 YAML 别名共用了这一段，请手动编辑。</translation>
    </message>
    <message>
      <source>{reason} This is a fresh plan; nothing was applied.</source>
      <translation>{reason}尚未应用任何更改，以上是重新生成的计划。</translation>
    </message>
    <message>
      <source>{sizes} characters (estimate)</source>
      <translation>{sizes} 字符（估算）</translation>
    </message>
    <message>
      <source>… and {count} more</source>
      <translation>… 及另外 {count} 项</translation>
    </message>
  </context>
</TS>
