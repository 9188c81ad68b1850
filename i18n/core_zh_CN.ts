<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>core</name>
    <message>
      <source>A bridge is already running for {folder}.</source>
      <translation>{folder} 已有桥接服务在运行。</translation>
    </message>
    <message>
      <source>A harness may offer at most {limit} tools.</source>
      <translation>一个 Harness 最多可提供 {limit} 个工具。</translation>
    </message>
    <message>
      <source>A harness may run at most {limit} sessions.</source>
      <translation>一个 Harness 最多可运行 {limit} 个会话。</translation>
    </message>
    <message>
      <source>A harness must say hello first.</source>
      <translation>Harness 必须先完成握手。</translation>
    </message>
    <message>
      <source>A subagent starts, with an aperture of its own.</source>
      <translation>子智能体启动了，它有自己的光圈。</translation>
    </message>
    <message>
      <source>After a compaction, all that was revealed is still there.</source>
      <translation>压缩之后，已揭示的能力全都还在。</translation>
    </message>
    <message>
      <source>And on again: {count} tools, {size:,} characters.</source>
      <translation>再次开启：{count} 个工具，{size:,} 个字符。</translation>
    </message>
    <message>
      <source>Another program keeps {path} locked.</source>
      <translation>另一个程序一直锁定着 {path}。</translation>
    </message>
    <message>
      <source>Ask the user, and hand over files</source>
      <translation>向用户提问、交付文件</translation>
    </message>
    <message>
      <source>Audit the containers</source>
      <translation>检查容器</translation>
    </message>
    <message>
      <source>Cannot download {model}: {reason}</source>
      <translation>无法下载 {model}：{reason}</translation>
    </message>
    <message>
      <source>Cannot read {path}: {reason}</source>
      <translation>无法读取 {path}：{reason}</translation>
    </message>
    <message>
      <source>Cannot write {path}: {reason}</source>
      <translation>无法写入 {path}：{reason}</translation>
    </message>
    <message>
      <source>Change the working directory</source>
      <translation>更改工作目录</translation>
    </message>
    <message>
      <source>Compare with native</source>
      <translation>与原生对比</translation>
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
      <source>Fix the login bug</source>
      <translation>修复登录问题</translation>
    </message>
    <message>
      <source>Harness {version} is not supported, so it runs natively. Iris needs {supported} or a later 0.2.</source>
      <translation>不支持 Harness {version}，它将以原生方式运行。Iris 需要 {supported} 或更新的 0.2 版本。</translation>
    </message>
    <message>
      <source>In Code mode, the new bindings are there for the next program.</source>
      <translation>在代码模式下，下一段程序就能使用新的绑定。</translation>
    </message>
    <message>
      <source>Inspect the harness, and create or manage its plugins</source>
      <translation>查看 Harness，创建或管理其插件</translation>
    </message>
    <message>
      <source>It activated tool:text_word_count. Provider apply count: {count}.</source>
      <translation>模型激活了 tool:text_word_count。提供方加载次数：{count}。</translation>
    </message>
    <message>
      <source>It asked for a tool that the operator denies, and was refused.</source>
      <translation>模型请求了一个被操作者禁用的工具，遭到拒绝。</translation>
    </message>
    <message>
      <source>It called grep, which was hidden. The call failed, and Iris revealed the tool.</source>
      <translation>模型调用了隐藏的 grep。调用失败，Iris 随即揭示了这个工具。</translation>
    </message>
    <message>
      <source>It searched for “count words”. Provider apply count: {count}.</source>
      <translation>模型搜索了“count words”。提供方加载次数：{count}。</translation>
    </message>
    <message>
      <source>Keep a task list</source>
      <translation>维护任务清单</translation>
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
      <source>No harness is bundled for this platform ({error}). Use `iris install` with your own.</source>
      <translation>此平台没有内置的 Harness（{error}）。请用 `iris install` 接入你自己的 Harness。</translation>
    </message>
    <message>
      <source>No query's relevant ids are in the catalog; the first is {id}.</source>
      <translation>所有查询的相关 ID 都不在目录中；第一个是 {id}。</translation>
    </message>
    <message>
      <source>No session has the id {id}. `iris sessions` lists them.</source>
      <translation>没有 ID 为 {id} 的会话。可用 `iris sessions` 列出会话。</translation>
    </message>
    <message>
      <source>No session's catalog is recorded. Run a harness with Iris, or give --catalog FILE.</source>
      <translation>还没有记录任何会话的目录。请运行接入了 Iris 的 Harness，或指定 --catalog FILE。</translation>
    </message>
    <message>
      <source>Orchestrate many subagents with a script</source>
      <translation>用脚本编排多个子智能体</translation>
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
      <source>Session {session} is not running.</source>
      <translation>会话 {session} 未在运行。</translation>
    </message>
    <message>
      <source>Set and change reminders</source>
      <translation>设置和修改提醒</translation>
    </message>
    <message>
      <source>Shell and file tools that every session starts with</source>
      <translation>每个会话一开始就有的 Shell 和文件工具</translation>
    </message>
    <message>
      <source>Starting the real harness with a scripted model. Nothing leaves this machine.</source>
      <translation>正在用脚本模型启动真实的 Harness。不会有任何数据离开本机。</translation>
    </message>
    <message>
      <source>Submit a plan and leave plan mode</source>
      <translation>提交计划并退出计划模式</translation>
    </message>
    <message>
      <source>That is the whole story. The model was scripted; the harness and Iris were real.</source>
      <translation>演示到此结束。模型是脚本，Harness 和 Iris 都是真实运行的。</translation>
    </message>
    <message>
      <source>The Python tool answered: {result}</source>
      <translation>Python 工具返回：{result}</translation>
    </message>
    <message>
      <source>The bridge (process {pid}) does not answer: {reason}. `iris stop` ends it.</source>
      <translation>桥接服务（进程 {pid}）没有响应：{reason}。可用 `iris stop` 结束它。</translation>
    </message>
    <message>
      <source>The bridge cannot read the message at {where}: {problem}</source>
      <translation>桥接服务无法解析消息中的 {where}：{problem}</translation>
    </message>
    <message>
      <source>The bridge cannot use {folder}: {reason}</source>
      <translation>桥接服务无法使用 {folder}：{reason}</translation>
    </message>
    <message>
      <source>The bridge did not start: {reason}</source>
      <translation>桥接服务未能启动：{reason}</translation>
    </message>
    <message>
      <source>The bridge failed with {error}; see its log.</source>
      <translation>桥接服务发生错误 {error}，请查看它的日志。</translation>
    </message>
    <message>
      <source>The bridge is not running.</source>
      <translation>桥接服务未在运行。</translation>
    </message>
    <message>
      <source>The chat server was only a declaration. Activation connected it, for this agent.</source>
      <translation>chat 服务器原本只是一条声明。激活后才建立连接，且仅供此智能体使用。</translation>
    </message>
    <message>
      <source>The harness exited:
{output}</source>
      <translation>Harness 已退出：
{output}</translation>
    </message>
    <message>
      <source>The journal {path} cannot be used: {reason}</source>
      <translation>无法使用会话记录 {path}：{reason}</translation>
    </message>
    <message>
      <source>The journal {path} has format version {version}, which needs a newer Iris.</source>
      <translation>会话记录 {path} 的格式版本为 {version}，需要更新的 Iris。</translation>
    </message>
    <message>
      <source>The model activated one tool from a card, and now sees {count}.</source>
      <translation>模型根据卡片激活了一个工具，现在能看到 {count} 个。</translation>
    </message>
    <message>
      <source>The model is of type {type} and has no ONNX file. Iris converts only: {known}.</source>
      <translation>该模型的类型是 {type}，且没有 ONNX 文件。Iris 只能转换：{known}。</translation>
    </message>
    <message>
      <source>The model {model} cannot be loaded: {reason}</source>
      <translation>无法加载模型 {model}：{reason}</translation>
    </message>
    <message>
      <source>The model {model} failed: {reason}</source>
      <translation>模型 {model} 运行失败：{reason}</translation>
    </message>
    <message>
      <source>The model {model} is larger than {limit} MB.</source>
      <translation>模型 {model} 超过了 {limit} MB。</translation>
    </message>
    <message>
      <source>The model {model} is not downloaded. Run `iris semantic enable`.</source>
      <translation>模型 {model} 尚未下载。请运行 `iris semantic enable`。</translation>
    </message>
    <message>
      <source>The model {model} needs tokenizer.json, and model.safetensors or model.onnx.</source>
      <translation>模型 {model} 需要 tokenizer.json，以及 model.safetensors 或 model.onnx。</translation>
    </message>
    <message>
      <source>The operator switched Iris off for this session: {count} tools, {size:,} characters.</source>
      <translation>操作者为此会话关闭了 Iris：{count} 个工具，{size:,} 个字符。</translation>
    </message>
    <message>
      <source>The query is empty. Give a few keywords or a name.</source>
      <translation>查询为空。请给出几个关键词或一个名称。</translation>
    </message>
    <message>
      <source>The query is longer than {limit} characters. Give a few keywords or a name.</source>
      <translation>查询超过了 {limit} 个字符。请给出几个关键词或一个名称。</translation>
    </message>
    <message>
      <source>The session has not been surveyed.</source>
      <translation>此会话尚未上报能力清单。</translation>
    </message>
    <message>
      <source>The session starts with {count} tools in view, of {available} capabilities: {size:,} characters.</source>
      <translation>会话开始时，{available} 项能力中有 {count} 个工具可见，共 {size:,} 个字符。</translation>
    </message>
    <message>
      <source>The survey names a tool that was never defined.</source>
      <translation>能力清单中含有从未定义的工具。</translation>
    </message>
    <message>
      <source>The vector cache {path} cannot be used: {reason}. It is safe to delete.</source>
      <translation>无法使用向量缓存 {path}：{reason}。可以放心删除它。</translation>
    </message>
    <message>
      <source>This harness has said hello already.</source>
      <translation>此 Harness 已完成握手。</translation>
    </message>
    <message>
      <source>Triage the alerts</source>
      <translation>排查告警</translation>
    </message>
    <message>
      <source>V4-Pro cannot add tools mid-conversation, so it calls them through iris_call.</source>
      <translation>V4-Pro 无法在对话中途添加工具，因此通过 iris_call 调用它们。</translation>
    </message>
    <message>
      <source>Work towards a long-running goal</source>
      <translation>推进长期目标</translation>
    </message>
    <message>
      <source>another tool is already named {name}</source>
      <translation>已有其他工具名为 {name}</translation>
    </message>
    <message>
      <source>expected a list, such as [a, b]</source>
      <translation>应为列表，例如 [a, b]</translation>
    </message>
    <message>
      <source>expected a number</source>
      <translation>应为数字</translation>
    </message>
    <message>
      <source>expected a whole number</source>
      <translation>应为整数</translation>
    </message>
    <message>
      <source>expected at least {limit}</source>
      <translation>不能小于 {limit}</translation>
    </message>
    <message>
      <source>expected at most {limit}</source>
      <translation>不能大于 {limit}</translation>
    </message>
    <message>
      <source>expected keys and values</source>
      <translation>应为键值对</translation>
    </message>
    <message>
      <source>expected text; put it in quotes</source>
      <translation>应为文本，请加上引号</translation>
    </message>
    <message>
      <source>expected true or false</source>
      <translation>应为 true 或 false</translation>
    </message>
    <message>
      <source>expected {choices}</source>
      <translation>应为 {choices}</translation>
    </message>
    <message>
      <source>indent with spaces, not tabs</source>
      <translation>请用空格缩进，不要用制表符</translation>
    </message>
    <message>
      <source>it did not answer in {seconds} s</source>
      <translation>它在 {seconds} 秒内没有响应</translation>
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
      <source>its Python process ended while starting ({status}). {output}</source>
      <translation>Python 进程在启动时退出（{status}）。{output}</translation>
    </message>
    <message>
      <source>the Python interpreter {python} cannot be started ({code})</source>
      <translation>无法启动 Python 解释器 {python}（{code}）</translation>
    </message>
    <message>
      <source>the environment variable {name} is not set where the harness runs</source>
      <translation>Harness 的运行环境中未设置环境变量 {name}</translation>
    </message>
    <message>
      <source>this key does not belong here</source>
      <translation>此处不应有这个键</translation>
    </message>
    <message>
      <source>this key is required</source>
      <translation>缺少这个必填的键</translation>
    </message>
    <message>
      <source>this line or the one above has a full-width colon or an unusual space; retype it</source>
      <translation>本行或上一行含有全角冒号或特殊空格，请重新输入</translation>
    </message>
    <message>
      <source>unknown key; did you mean {key}?</source>
      <translation>未知的键，是否想写 {key}？</translation>
    </message>
    <message>
      <source>{key}: {problem}</source>
      <translation>{key}：{problem}</translation>
    </message>
    <message>
      <source>{model} is neither a folder nor a model hub id such as {example}.</source>
      <translation>{model} 既不是文件夹，也不是 {example} 这样的模型库 ID。</translation>
    </message>
    <message>
      <source>{path} has format version {version}, which needs a newer Iris.</source>
      <translation>{path} 的格式版本为 {version}，需要更新版本的 Iris。</translation>
    </message>
    <message>
      <source>{path} has more than {limit} entries.</source>
      <translation>{path} 的条目超过了 {limit} 个。</translation>
    </message>
    <message>
      <source>{path} has no entries.</source>
      <translation>{path} 没有任何条目。</translation>
    </message>
    <message>
      <source>{path} is larger than {limit} MB.</source>
      <translation>{path} 超过了 {limit} MB。</translation>
    </message>
    <message>
      <source>{path} is not UTF-8 text. Save it as UTF-8.</source>
      <translation>{path} 不是 UTF-8 文本。请将其另存为 UTF-8。</translation>
    </message>
    <message>
      <source>{path} is not YAML in UTF-8: {problem}</source>
      <translation>{path} 不是 UTF-8 编码的 YAML：{problem}</translation>
    </message>
    <message>
      <source>{path} must hold a list of patch rows.</source>
      <translation>{path} 的内容必须是补丁条目的列表。</translation>
    </message>
    <message>
      <source>{path} nests deeper than {depth} levels or holds over {values} values.</source>
      <translation>{path} 的嵌套超过 {depth} 层，或包含超过 {values} 个值。</translation>
    </message>
    <message>
      <source>{path}, entry {number}</source>
      <translation>{path}，第 {number} 个条目</translation>
    </message>
    <message>
      <source>{path}, line {line}: {problem}</source>
      <translation>{path} 第 {line} 行：{problem}</translation>
    </message>
    <message>
      <source>{path}, line {number}</source>
      <translation>{path}，第 {number} 行</translation>
    </message>
    <message>
      <source>{place}: expected a JSON object.</source>
      <translation>{place}：应为 JSON 对象。</translation>
    </message>
    <message>
      <source>{place}: not valid JSON ({reason}). Write one object a line.</source>
      <translation>{place}：不是有效的 JSON（{reason}）。请每行写一个对象。</translation>
    </message>
    <message>
      <source>{place}: the field {field} cannot be used: {reason}.</source>
      <translation>{place}：无法使用字段 {field}：{reason}。</translation>
    </message>
    <message>
      <source>{place}: the id {id} is used twice.</source>
      <translation>{place}：ID {id} 重复出现。</translation>
    </message>
  </context>
</TS>
