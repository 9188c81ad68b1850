<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>window</name>
    <message>
      <source>1 step</source>
      <translation>1 步</translation>
    </message>
    <message>
      <source>A card briefly describes a hidden capability that matches the user's message.</source>
      <translation>卡片简要介绍与用户消息相关的隐藏能力。</translation>
    </message>
    <message>
      <source>A model hub id, or a folder.</source>
      <translation>模型库中的 ID，或本地文件夹。</translation>
    </message>
    <message>
      <source>A pack is a family of tools that can be revealed together. Sessions start with the core pack.</source>
      <translation>工具包是一组可以一并揭示的工具。会话从 core 工具包开始。</translation>
    </message>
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
      <source>Adds the Iris plugin to the harness that you already use. A running one needs no restart.</source>
      <translation>把 Iris 插件添加到你正在使用的 Harness。即使它正在运行，也无需重启。</translation>
    </message>
    <message>
      <source>Add…</source>
      <translation>添加…</translation>
    </message>
    <message>
      <source>Agent</source>
      <translation>智能体</translation>
    </message>
    <message>
      <source>Agents that are at work in it stop too. Their sessions are kept.</source>
      <translation>其中正在工作的智能体也会停止，它们的会话将保留。</translation>
    </message>
    <message>
      <source>Allow searches for community plugins</source>
      <translation>允许搜索社区插件</translation>
    </message>
    <message>
      <source>Among {count} capabilities, search by meaning finds more. Its model runs locally.</source>
      <translation>当前有 {count} 项能力，按语义搜索能找得更全。模型在本机运行。</translation>
    </message>
    <message>
      <source>And {count} more.</source>
      <translation>另有 {count} 项。</translation>
    </message>
    <message>
      <source>Aperture</source>
      <translation>光圈</translation>
    </message>
    <message>
      <source>Aperture chart</source>
      <translation>光圈图</translation>
    </message>
    <message>
      <source>Appearance</source>
      <translation>外观</translation>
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
      <source>Arrow keys choose a group and a capability. Enter folds and unfolds.</source>
      <translation>用方向键选择分组和能力，按回车键折叠或展开。</translation>
    </message>
    <message>
      <source>Arrow keys choose a step and a capability. Plus and minus zoom.</source>
      <translation>用方向键选择步骤和能力，按加号或减号缩放。</translation>
    </message>
    <message>
      <source>Attach</source>
      <translation>接入</translation>
    </message>
    <message>
      <source>Attach to my harness</source>
      <translation>接入我的 Harness</translation>
    </message>
    <message>
      <source>Attached, in {path}</source>
      <translation>已接入，位于 {path}</translation>
    </message>
    <message>
      <source>Auto</source>
      <translation>自动</translation>
    </message>
    <message>
      <source>Axis</source>
      <translation>横轴</translation>
    </message>
    <message>
      <source>Between commas.</source>
      <translation>用逗号分隔。</translation>
    </message>
    <message>
      <source>Bridge stopped</source>
      <translation>桥接服务已停止</translation>
    </message>
    <message>
      <source>Built in</source>
      <translation>内置</translation>
    </message>
    <message>
      <source>By step</source>
      <translation>按步骤</translation>
    </message>
    <message>
      <source>By time</source>
      <translation>按时间</translation>
    </message>
    <message>
      <source>Cache hits</source>
      <translation>缓存命中</translation>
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
      <source>Capability graph</source>
      <translation>能力关系图</translation>
    </message>
    <message>
      <source>Capability id</source>
      <translation>能力 ID</translation>
    </message>
    <message>
      <source>Cards</source>
      <translation>卡片</translation>
    </message>
    <message>
      <source>Cards for each message</source>
      <translation>每条消息的卡片数</translation>
    </message>
    <message>
      <source>Change the tool list</source>
      <translation>修改工具列表</translation>
    </message>
    <message>
      <source>Changed since the step before</source>
      <translation>相比上一步的变化</translation>
    </message>
    <message>
      <source>Characters</source>
      <translation>字符数</translation>
    </message>
    <message>
      <source>Characters in a description</source>
      <translation>每条描述的字符数</translation>
    </message>
    <message>
      <source>Characters in all cards</source>
      <translation>全部卡片的字符数</translation>
    </message>
    <message>
      <source>Click to fold it.</source>
      <translation>点击折叠。</translation>
    </message>
    <message>
      <source>Click to open its session.</source>
      <translation>点击打开它的会话。</translation>
    </message>
    <message>
      <source>Click to unfold it.</source>
      <translation>点击展开。</translation>
    </message>
    <message>
      <source>Code</source>
      <translation>代码</translation>
    </message>
    <message>
      <source>Community discovery</source>
      <translation>社区发现</translation>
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
      <source>Copied.</source>
      <translation>已复制。</translation>
    </message>
    <message>
      <source>Copy the step detail</source>
      <translation>复制步骤详情</translation>
    </message>
    <message>
      <source>Creator</source>
      <translation>创造</translation>
    </message>
    <message>
      <source>Cues</source>
      <translation>触发条件</translation>
    </message>
    <message>
      <source>Dark</source>
      <translation>深色</translation>
    </message>
    <message>
      <source>Debug</source>
      <translation>调试</translation>
    </message>
    <message>
      <source>Delete</source>
      <translation>删除</translation>
    </message>
    <message>
      <source>Delete old sessions?</source>
      <translation>删除旧会话？</translation>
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
      <source>Description</source>
      <translation>描述</translation>
    </message>
    <message>
      <source>Detach</source>
      <translation>断开</translation>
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
      <source>Disclosure</source>
      <translation>渐进揭示</translation>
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
      <source>Downloading the search model: {done} of {total} MB</source>
      <translation>正在下载搜索模型：{done} / {total} MB</translation>
    </message>
    <message>
      <source>Downloads the embedding model once. It runs on this machine.</source>
      <translation>嵌入模型只需下载一次，之后在本机运行。</translation>
    </message>
    <message>
      <source>Each mode gets the strategy that suits it. Minimal stays native.</source>
      <translation>每种模式使用适合它的策略，极简模式保持原生。</translation>
    </message>
    <message>
      <source>Edited</source>
      <translation>已修改</translation>
    </message>
    <message>
      <source>Edit…</source>
      <translation>编辑…</translation>
    </message>
    <message>
      <source>Embedding model</source>
      <translation>嵌入模型</translation>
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
    <message>
      <source>Events</source>
      <translation>事件</translation>
    </message>
    <message>
      <source>Export chart</source>
      <translation>导出图表</translation>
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
      <source>Export steps</source>
      <translation>导出步骤</translation>
    </message>
    <message>
      <source>Export steps as CSV…</source>
      <translation>将步骤导出为 CSV…</translation>
    </message>
    <message>
      <source>Filter sessions</source>
      <translation>筛选会话</translation>
    </message>
    <message>
      <source>Follow live</source>
      <translation>实时跟随</translation>
    </message>
    <message>
      <source>Forever</source>
      <translation>永久</translation>
    </message>
    <message>
      <source>From the agent to its capabilities</source>
      <translation>从智能体到各项能力</translation>
    </message>
    <message>
      <source>General</source>
      <translation>通用</translation>
    </message>
    <message>
      <source>Generation {id}</source>
      <translation>版本代 {id}</translation>
    </message>
    <message>
      <source>Graph</source>
      <translation>关系图</translation>
    </message>
    <message>
      <source>Guidance</source>
      <translation>使用指引</translation>
    </message>
    <message>
      <source>Harness</source>
      <translation>Harness</translation>
    </message>
    <message>
      <source>How revealed tools arrive</source>
      <translation>已揭示工具的送达方式</translation>
    </message>
    <message>
      <source>If it is empty, the first price applies.</source>
      <translation>留空则使用第一项价格。</translation>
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
      <source>Indexing capabilities: {done} of {total}</source>
      <translation>正在为能力建立索引：{done} / {total}</translation>
    </message>
    <message>
      <source>Info</source>
      <translation>信息</translation>
    </message>
    <message>
      <source>Iris deletes its record of a session that is unused for longer.</source>
      <translation>会话闲置超过此期限后，Iris 会删除它的记录。</translation>
    </message>
    <message>
      <source>Iris in my harness</source>
      <translation>我的 Harness 中的 Iris</translation>
    </message>
    <message>
      <source>Iris is in {path}. A running harness connects within seconds, and others when they start.</source>
      <translation>Iris 已写入 {path}。正在运行的 Harness 几秒内即可连上，其他的会在启动时连接。</translation>
    </message>
    <message>
      <source>Iris is no longer in {path}.</source>
      <translation>已从 {path} 中移除 Iris。</translation>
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
      <source>Iris only observes. Every request stays native.</source>
      <translation>Iris 只观察，所有请求保持原生。</translation>
    </message>
    <message>
      <source>Iris sessions</source>
      <translation>Iris 会话</translation>
    </message>
    <message>
      <source>Iris's record of “{title}” and its subagents is deleted for good. The harness keeps its own.</source>
      <translation>Iris 对“{title}”及其子智能体的记录将被永久删除。Harness 自己的记录不受影响。</translation>
    </message>
    <message>
      <source>It is not connected, or offers no tools.</source>
      <translation>它未连接，或没有提供任何工具。</translation>
    </message>
    <message>
      <source>It opens in your browser in a few seconds.</source>
      <translation>几秒后会在浏览器中打开。</translation>
    </message>
    <message>
      <source>Its first session appears here in a few seconds.</source>
      <translation>几秒后，第一个会话就会出现在这里。</translation>
    </message>
    <message>
      <source>Keep results for</source>
      <translation>结果缓存时长</translation>
    </message>
    <message>
      <source>Keep sessions for</source>
      <translation>会话保留时长</translation>
    </message>
    <message>
      <source>Keep the cache</source>
      <translation>保住缓存</translation>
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
      <source>Leave the demo to change this.</source>
      <translation>退出演示后才能修改此项。</translation>
    </message>
    <message>
      <source>Ledger</source>
      <translation>账本</translation>
    </message>
    <message>
      <source>Legacy interface</source>
      <translation>旧版接口</translation>
    </message>
    <message>
      <source>Light</source>
      <translation>浅色</translation>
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
      <source>Log level</source>
      <translation>日志级别</translation>
    </message>
    <message>
      <source>Minimal</source>
      <translation>极简</translation>
    </message>
    <message>
      <source>Model</source>
      <translation>模型</translation>
    </message>
    <message>
      <source>More words by which the model's search finds a capability.</source>
      <translation>补充关键词，帮助模型搜索到某项能力。</translation>
    </message>
    <message>
      <source>Name</source>
      <translation>名称</translation>
    </message>
    <message>
      <source>Names or ids, between commas. * is a wildcard.</source>
      <translation>名称或 ID，用逗号分隔。* 是通配符。</translation>
    </message>
    <message>
      <source>Native ceiling: {size} characters</source>
      <translation>原生上限：{size} 字符</translation>
    </message>
    <message>
      <source>Native request</source>
      <translation>原生请求</translation>
    </message>
    <message>
      <source>Next step</source>
      <translation>下一步</translation>
    </message>
    <message>
      <source>No bridge</source>
      <translation>无桥接服务</translation>
    </message>
    <message>
      <source>No browser opened. The address is {url}</source>
      <translation>未能打开浏览器。地址是 {url}</translation>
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
      <source>No program opened {path}.</source>
      <translation>没有程序能打开 {path}。</translation>
    </message>
    <message>
      <source>No session matches.</source>
      <translation>没有匹配的会话。</translation>
    </message>
    <message>
      <source>No step yet</source>
      <translation>还没有步骤</translation>
    </message>
    <message>
      <source>No usage was reported</source>
      <translation>未报告用量</translation>
    </message>
    <message>
      <source>None of its tools is known at this step.</source>
      <translation>在这一步，还不知道它有哪些工具。</translation>
    </message>
    <message>
      <source>None yet.</source>
      <translation>暂无。</translation>
    </message>
    <message>
      <source>Not attached. Attaching adds one row to {path}</source>
      <translation>尚未接入。接入时会在 {path} 中添加一条记录</translation>
    </message>
    <message>
      <source>Not in the cache</source>
      <translation>未命中缓存</translation>
    </message>
    <message>
      <source>Offers the model iris_recommend in place of cards.</source>
      <translation>向模型提供 iris_recommend，不再提供卡片。</translation>
    </message>
    <message>
      <source>On some models, changing the tool list breaks the cache at each reveal.</source>
      <translation>在部分模型上，修改工具列表会让每次揭示都导致缓存失效。</translation>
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
      <source>Opening the session…</source>
      <translation>正在打开会话…</translation>
    </message>
    <message>
      <source>Opens DeepSeek Harness in your browser with Iris attached. It outlasts this window.</source>
      <translation>在浏览器中打开已接入 Iris 的 DeepSeek Harness。关闭本窗口后它仍会运行。</translation>
    </message>
    <message>
      <source>Origin</source>
      <translation>来源</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>PNG image…</source>
      <translation>PNG 图片…</translation>
    </message>
    <message>
      <source>Packs</source>
      <translation>工具包</translation>
    </message>
    <message>
      <source>Packs and pins</source>
      <translation>工具包与固定</translation>
    </message>
    <message>
      <source>Pages</source>
      <translation>页面</translation>
    </message>
    <message>
      <source>Past sessions</source>
      <translation>历史会话</translation>
    </message>
    <message>
      <source>Pinned capabilities</source>
      <translation>固定的能力</translation>
    </message>
    <message>
      <source>Policy</source>
      <translation>策略</translation>
    </message>
    <message>
      <source>Preparing the search model…</source>
      <translation>正在准备搜索模型…</translation>
    </message>
    <message>
      <source>Preserve</source>
      <translation>保持原生</translation>
    </message>
    <message>
      <source>Previous step</source>
      <translation>上一步</translation>
    </message>
    <message>
      <source>Prices</source>
      <translation>价格</translation>
    </message>
    <message>
      <source>Prices and records</source>
      <translation>价格与记录</translation>
    </message>
    <message>
      <source>Profiles</source>
      <translation>配置档</translation>
    </message>
    <message>
      <source>Prompt and tools, in characters</source>
      <translation>提示词与工具（字符）</translation>
    </message>
    <message>
      <source>Prompt sections that stay hidden until one of the tools is revealed.</source>
      <translation>这些提示词段落会保持隐藏，直到包内有工具被揭示。</translation>
    </message>
    <message>
      <source>Prompt {system} · schemas {schemas} · SDK {sdk} · notes {notes}</source>
      <translation>提示词 {system} · Schema {schemas} · SDK {sdk} · 附注 {notes}</translation>
    </message>
    <message>
      <source>Providers</source>
      <translation>提供方</translation>
    </message>
    <message>
      <source>Read from the cache</source>
      <translation>缓存读取</translation>
    </message>
    <message>
      <source>Recent additions</source>
      <translation>最近新增</translation>
    </message>
    <message>
      <source>Records</source>
      <translation>记录</translation>
    </message>
    <message>
      <source>Remove</source>
      <translation>移除</translation>
    </message>
    <message>
      <source>Restore default</source>
      <translation>恢复默认</translation>
    </message>
    <message>
      <source>Results for each search</source>
      <translation>每次搜索的结果数</translation>
    </message>
    <message>
      <source>Reveal it only when it is activated by name</source>
      <translation>仅在按名称激活时才揭示</translation>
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
      <source>Saving, estimated</source>
      <translation>节省（估算）</translation>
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
      <source>Search</source>
      <translation>搜索</translation>
    </message>
    <message>
      <source>Search by meaning</source>
      <translation>按语义搜索</translation>
    </message>
    <message>
      <source>Search words</source>
      <translation>搜索关键词</translation>
    </message>
    <message>
      <source>See which tools your agent has in view at every step, why, and what they cost.</source>
      <translation>看清智能体每一步能看到哪些工具、为什么，以及花费多少。</translation>
    </message>
    <message>
      <source>Semantic search</source>
      <translation>语义搜索</translation>
    </message>
    <message>
      <source>Send a message in the harness, and its first request appears here.</source>
      <translation>在 Harness 中发送一条消息，它的第一个请求就会显示在这里。</translation>
    </message>
    <message>
      <source>Session</source>
      <translation>会话</translation>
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
      <source>Sessions that are older, and would be deleted for good: {count}.</source>
      <translation>有 {count} 个会话已超过此期限，将被永久删除。</translation>
    </message>
    <message>
      <source>Settings</source>
      <translation>设置</translation>
    </message>
    <message>
      <source>Settings file</source>
      <translation>设置文件</translation>
    </message>
    <message>
      <source>Show Profiles</source>
      <translation>查看配置档</translation>
    </message>
    <message>
      <source>Show the whole graph</source>
      <translation>显示完整关系图</translation>
    </message>
    <message>
      <source>Show the whole session</source>
      <translation>显示整个会话</translation>
    </message>
    <message>
      <source>Silent</source>
      <translation>静默</translation>
    </message>
    <message>
      <source>Size shows the cost in characters. Click a group to unfold it.</source>
      <translation>大小表示占用的字符数。点击分组可展开。</translation>
    </message>
    <message>
      <source>Something went wrong: {reason}</source>
      <translation>出现了问题：{reason}</translation>
    </message>
    <message>
      <source>Standard</source>
      <translation>标准</translation>
    </message>
    <message>
      <source>Start</source>
      <translation>启动</translation>
    </message>
    <message>
      <source>Start a conversation in it, and watch it here.</source>
      <translation>在其中开始对话，即可在这里观察。</translation>
    </message>
    <message>
      <source>Start the bridge</source>
      <translation>启动桥接服务</translation>
    </message>
    <message>
      <source>Start the bundled harness</source>
      <translation>启动内置 Harness</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Step detail</source>
      <translation>步骤详情</translation>
    </message>
    <message>
      <source>Step {step}</source>
      <translation>第 {step} 步</translation>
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
      <source>Such as tool:grep, skill:pdf, mcp:github/create_issue or pack:web.</source>
      <translation>例如 tool:grep、skill:pdf、mcp:github/create_issue 或 pack:web。</translation>
    </message>
    <message>
      <source>System</source>
      <translation>跟随系统</translation>
    </message>
    <message>
      <source>The bundled harness did not start: {reason}</source>
      <translation>内置 Harness 未能启动：{reason}</translation>
    </message>
    <message>
      <source>The bundled harness is running.</source>
      <translation>内置 Harness 正在运行。</translation>
    </message>
    <message>
      <source>The demo is starting</source>
      <translation>演示正在启动</translation>
    </message>
    <message>
      <source>The display {display} does not answer.</source>
      <translation>显示服务 {display} 没有响应。</translation>
    </message>
    <message>
      <source>The download was cancelled.</source>
      <translation>下载已取消。</translation>
    </message>
    <message>
      <source>The harness is starting</source>
      <translation>Harness 正在启动</translation>
    </message>
    <message>
      <source>The harness sends every tool. Enable Iris to reveal them only as needed.</source>
      <translation>Harness 会发送全部工具。启用 Iris 后，工具只在需要时揭示。</translation>
    </message>
    <message>
      <source>The last good settings stay in force. {problem}</source>
      <translation>上一份有效的设置继续生效。{problem}</translation>
    </message>
    <message>
      <source>The model has no price</source>
      <translation>此模型未设置价格</translation>
    </message>
    <message>
      <source>The new denials are in force in this session.</source>
      <translation>新的禁用规则已在此会话中生效。</translation>
    </message>
    <message>
      <source>The open area is the share of the native prompt and tools that the model got.</source>
      <translation>开口的面积，就是模型收到的内容占原生提示词与工具的比例。</translation>
    </message>
    <message>
      <source>The real harness with a scripted model. It needs no key and no network, and changes no file.</source>
      <translation>真实的 Harness 搭配脚本模型。无需密钥和网络，也不会改动任何文件。</translation>
    </message>
    <message>
      <source>The record of session {session} is damaged.</source>
      <translation>会话 {session} 的记录已损坏。</translation>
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
      <source>The window needs system libraries. On Debian or Ubuntu: sudo apt install {packages}</source>
      <translation>窗口缺少所需的系统库。在 Debian 或 Ubuntu 上请运行：sudo apt install {packages}</translation>
    </message>
    <message>
      <source>Theme</source>
      <translation>主题</translation>
    </message>
    <message>
      <source>There is no display for a window. `iris demo --headless` and other commands need none.</source>
      <translation>没有可用于打开窗口的显示服务。`iris demo --headless` 等命令不需要显示服务。</translation>
    </message>
    <message>
      <source>These MCP servers are not connected, or offer no tools: {names}</source>
      <translation>以下 MCP 服务器未连接，或没有提供工具：{names}</translation>
    </message>
    <message>
      <source>These are visible from a session's first step, unless a Profile denies them.</source>
      <translation>这些能力从会话的第一步起就可见，除非被配置档禁用。</translation>
    </message>
    <message>
      <source>This session loses what its Profile now denies. Nothing is given back, and its cache may break once.</source>
      <translation>此会话将失去配置档现在禁用的能力。已禁用的不会恢复，缓存可能失效一次。</translation>
    </message>
    <message>
      <source>This session runs on an earlier generation of its Profile.</source>
      <translation>此会话仍在使用配置档较早的版本代。</translation>
    </message>
    <message>
      <source>This session stays native: {reason}.</source>
      <translation>此会话保持原生：{reason}。</translation>
    </message>
    <message>
      <source>Today {time}</source>
      <translation>今天 {time}</translation>
    </message>
    <message>
      <source>Tokens, as the provider reported</source>
      <translation>Token 用量（由模型服务报告）</translation>
    </message>
    <message>
      <source>Tools</source>
      <translation>工具</translation>
    </message>
    <message>
      <source>Tools are revealed as the model needs them. Disable Iris to send them all.</source>
      <translation>工具在模型需要时才揭示。关闭 Iris 则会发送全部工具。</translation>
    </message>
    <message>
      <source>Try again</source>
      <translation>重试</translation>
    </message>
    <message>
      <source>US dollars for a million tokens. The list prices are DeepSeek's peak rates; off-peak hours cost half.</source>
      <translation>单位为美元/百万 token。标价为 DeepSeek 的高峰时段价格，空闲时段减半。</translation>
    </message>
    <message>
      <source>Version</source>
      <translation>版本</translation>
    </message>
    <message>
      <source>Visible</source>
      <translation>可见</translation>
    </message>
    <message>
      <source>Visible capabilities</source>
      <translation>可见能力</translation>
    </message>
    <message>
      <source>Watch</source>
      <translation>观看</translation>
    </message>
    <message>
      <source>Watch the demo</source>
      <translation>观看演示</translation>
    </message>
    <message>
      <source>Welcome to Iris</source>
      <translation>欢迎使用 Iris</translation>
    </message>
    <message>
      <source>What happened</source>
      <translation>发生了什么</translation>
    </message>
    <message>
      <source>What reveals the pack unasked, such as job or call:NAME.</source>
      <translation>无需请求即可揭示此工具包的条件，例如 job 或 call:NAME。</translation>
    </message>
    <message>
      <source>What the model had in view</source>
      <translation>模型视野中的内容</translation>
    </message>
    <message>
      <source>What the model saw, in characters</source>
      <translation>模型看到的内容（字符）</translation>
    </message>
    <message>
      <source>What you search for on the Providers page is sent to GitHub. Nothing is installed.</source>
      <translation>你在“提供方”页面的搜索内容会发送给 GitHub。不会安装任何东西。</translation>
    </message>
    <message>
      <source>When it is off, requests are native. Only your denials still apply.</source>
      <translation>关闭后请求保持原生，只有你的禁用规则仍然生效。</translation>
    </message>
    <message>
      <source>Whole request</source>
      <translation>整个请求</translation>
    </message>
    <message>
      <source>Why?</source>
      <translation>为什么？</translation>
    </message>
    <message>
      <source>Written to the cache</source>
      <translation>缓存写入</translation>
    </message>
    <message>
      <source>Yesterday {time}</source>
      <translation>昨天 {time}</translation>
    </message>
    <message>
      <source>Your harness is connected</source>
      <translation>Harness 已连接</translation>
    </message>
    <message>
      <source>Yours</source>
      <translation>自定义</translation>
    </message>
    <message>
      <source>Zoom in</source>
      <translation>放大</translation>
    </message>
    <message>
      <source>Zoom out</source>
      <translation>缩小</translation>
    </message>
    <message>
      <source>a loss against native</source>
      <translation>比原生花费更多</translation>
    </message>
    <message>
      <source>called</source>
      <translation>已调用</translation>
    </message>
    <message>
      <source>days</source>
      <translation>天</translation>
    </message>
    <message>
      <source>failed</source>
      <translation>失败</translation>
    </message>
    <message>
      <source>of input tokens so far</source>
      <translation>占累计输入 token</translation>
    </message>
    <message>
      <source>of the native cost so far</source>
      <translation>占累计原生费用</translation>
    </message>
    <message>
      <source>scripted</source>
      <translation>脚本</translation>
    </message>
    <message>
      <source>seconds</source>
      <translation>秒</translation>
    </message>
    <message>
      <source>{ceiling} (not to scale)</source>
      <translation>{ceiling}（未按比例）</translation>
    </message>
    <message>
      <source>{count} steps</source>
      <translation>{count} 步</translation>
    </message>
    <message>
      <source>{name} cannot be empty.</source>
      <translation>“{name}”不能为空。</translation>
    </message>
    <message>
      <source>{name} is in the list already.</source>
      <translation>{name} 已在列表中。</translation>
    </message>
    <message>
      <source>{name} must be a number.</source>
      <translation>“{name}”必须是数字。</translation>
    </message>
    <message>
      <source>{part} of {whole}</source>
      <translation>{part} / {whole}</translation>
    </message>
    <message>
      <source>{profile} harness</source>
      <translation>{profile} Harness</translation>
    </message>
    <message>
      <source>{share} of the native size</source>
      <translation>为原生大小的 {share}</translation>
    </message>
    <message>
      <source>{size} of {native} characters</source>
      <translation>{size} / {native} 字符</translation>
    </message>
    <message>
      <source>{state}: {cause}</source>
      <translation>{state}：{cause}</translation>
    </message>
  </context>
</TS>
