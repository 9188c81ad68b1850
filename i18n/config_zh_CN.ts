<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>config</name>
    <message>
      <source>All projects</source>
      <translation>所有项目</translation>
    </message>
    <message>
      <source>Another program keeps {path} locked.</source>
      <translation>另一个程序一直锁定着 {path}。</translation>
    </message>
    <message>
      <source>Cannot write {path}: {reason}</source>
      <translation>无法写入 {path}：{reason}</translation>
    </message>
    <message>
      <source>Enclosing folder</source>
      <translation>上层文件夹</translation>
    </message>
    <message>
      <source>Former folder</source>
      <translation>原文件夹</translation>
    </message>
    <message>
      <source>Former name</source>
      <translation>原名称</translation>
    </message>
    <message>
      <source>Iris cannot make this change to {path} safely. Edit it by hand.</source>
      <translation>Iris 无法安全地对 {path} 做这项修改，请手动编辑。</translation>
    </message>
    <message>
      <source>Project, held</source>
      <translation>项目（保留）</translation>
    </message>
    <message>
      <source>Project, private</source>
      <translation>项目（私有）</translation>
    </message>
    <message>
      <source>Project, shared</source>
      <translation>项目（共享）</translation>
    </message>
    <message>
      <source>a denial of its former name</source>
      <translation>针对其原名称的禁用项</translation>
    </message>
    <message>
      <source>a tool's name has 1 to 128 letters, digits, _ and -</source>
      <translation>工具名称应为 1 到 128 个英文字母、数字、_ 或 -</translation>
    </message>
    <message>
      <source>a value that starts with * or holds another special character needs single quotes</source>
      <translation>以 * 开头或含有其他特殊字符的值需要加单引号</translation>
    </message>
    <message>
      <source>an earlier .iris.yaml, until you trust the change</source>
      <translation>先前的 .iris.yaml（直到你信任此更改）</translation>
    </message>
    <message>
      <source>args, cwd, env and type: stdio apply only to a command</source>
      <translation>args、cwd、env 和 type: stdio 只适用于 command</translation>
    </message>
    <message>
      <source>config.yaml</source>
      <translation>全局 config.yaml</translation>
    </message>
    <message>
      <source>expected a date such as 2028-01-01, or days such as 2028-10-01..2028-10-07</source>
      <translation>应为日期（如 2028-01-01）或日期范围（如 2028-10-01..2028-10-07）</translation>
    </message>
    <message>
      <source>expected a list, such as [a, b]</source>
      <translation>应为列表，例如 [a, b]</translation>
    </message>
    <message>
      <source>expected a mode, such as standard; what holds for all goes under global</source>
      <translation>应为模式名，例如 standard；适用于所有模式的设置请写在 global 下</translation>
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
      <source>expected an id such as tool:bash, skill:pdf, mcp:github, mcp:github/create_issue, pack:web or provider:text-tools, with no wildcard</source>
      <translation>应为不含通配符的 ID，例如 tool:bash、skill:pdf、mcp:github、mcp:github/create_issue、pack:web 或 provider:text-tools</translation>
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
      <source>expected hours within one day, such as 09:00-12:00</source>
      <translation>应为一天之内的时段，如 09:00-12:00</translation>
    </message>
    <message>
      <source>expected keys and values</source>
      <translation>应为键值对</translation>
    </message>
    <message>
      <source>expected text, a number, true or false</source>
      <translation>应为文本、数字、true 或 false</translation>
    </message>
    <message>
      <source>expected text; put it in quotes</source>
      <translation>应为文本，请加上引号</translation>
    </message>
    <message>
      <source>expected the full path of a project's root folder</source>
      <translation>应为项目根文件夹的完整路径</translation>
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
      <source>give either a command or a url</source>
      <translation>command 和 url 必须填写且只能填写一个</translation>
    </message>
    <message>
      <source>headers and type: http apply only to a url</source>
      <translation>headers 和 type: http 只适用于 url</translation>
    </message>
    <message>
      <source>indent with spaces, not tabs</source>
      <translation>请用空格缩进，不要用制表符</translation>
    </message>
    <message>
      <source>members is blank; write members: [] to allow none, or remove the key</source>
      <translation>members 为空；若不允许任何成员请写 members: []，否则请删除此键</translation>
    </message>
    <message>
      <source>python and env apply only to a module that ends in .py</source>
      <translation>python 和 env 只适用于以 .py 结尾的模块</translation>
    </message>
    <message>
      <source>remove the ``` lines around the settings</source>
      <translation>请删除设置前后的 ``` 行</translation>
    </message>
    <message>
      <source>the harness calls this mode {mode}</source>
      <translation>Harness 把这个模式称为 {mode}</translation>
    </message>
    <message>
      <source>the harness takes server names of 1 to 32 letters, digits, _ and -</source>
      <translation>Harness 要求服务器名称为 1 到 32 个英文字母、数字、_ 或 -</translation>
    </message>
    <message>
      <source>the name {name} is reserved</source>
      <translation>{name} 是保留名称</translation>
    </message>
    <message>
      <source>the project's .iris.yaml</source>
      <translation>项目的 .iris.yaml 文件</translation>
    </message>
    <message>
      <source>the settings of an enclosing folder</source>
      <translation>上层文件夹的设置</translation>
    </message>
    <message>
      <source>the url must start with http:// or https://</source>
      <translation>url 必须以 http:// 或 https:// 开头</translation>
    </message>
    <message>
      <source>this cannot be empty</source>
      <translation>不能为空</translation>
    </message>
    <message>
      <source>this cannot hold a null character</source>
      <translation>不能包含空字符</translation>
    </message>
    <message>
      <source>this is one of Iris's own controls; turn Iris off instead</source>
      <translation>这是 Iris 自己的控制工具；请改为关闭 Iris</translation>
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
      <source>this says nothing; to deny it, write selected: false</source>
      <translation>此项没有内容；若要禁用，请写 selected: false</translation>
    </message>
    <message>
      <source>unknown key; did you mean {key}?</source>
      <translation>未知的键，是否想写 {key}？</translation>
    </message>
    <message>
      <source>your private settings for the folder that the project was moved from</source>
      <translation>你为该项目移动前所在文件夹保存的私有设置</translation>
    </message>
    <message>
      <source>your private settings for the project</source>
      <translation>你为此项目所做的私有设置</translation>
    </message>
    <message>
      <source>{cause} Its denials still hold. `iris config restore` brings it back, and `iris config reset` starts afresh.</source>
      <translation>{cause}其中的禁用项仍然有效。`iris config restore` 可将其恢复，`iris config reset` 则从头开始。</translation>
    </message>
    <message>
      <source>{first} and {second} are one folder</source>
      <translation>{first} 和 {second} 是同一个文件夹</translation>
    </message>
    <message>
      <source>{id} has no members; only a pack, a server or a provider has</source>
      <translation>{id} 没有成员；只有工具包、服务器和提供方才有成员</translation>
    </message>
    <message>
      <source>{key}: {problem}</source>
      <translation>{key}：{problem}</translation>
    </message>
    <message>
      <source>{name} is declared more than once</source>
      <translation>{name} 被重复声明</translation>
    </message>
    <message>
      <source>{path} has changed since it was shown. Nothing was trusted.</source>
      <translation>{path} 在显示之后又有变化，未信任任何内容。</translation>
    </message>
    <message>
      <source>{path} has changes that wait for your trust. Review them first.</source>
      <translation>{path} 中有等待你信任的更改，请先审阅。</translation>
    </message>
    <message>
      <source>{path} has format version {version}, which needs a newer Iris.</source>
      <translation>{path} 的格式版本为 {version}，需要更新版本的 Iris。</translation>
    </message>
    <message>
      <source>{path} is empty.</source>
      <translation>{path} 是空的。</translation>
    </message>
    <message>
      <source>{path} is larger than {limit} MB.</source>
      <translation>{path} 超过了 {limit} MB。</translation>
    </message>
    <message>
      <source>{path} is larger than {limit} kB.</source>
      <translation>{path} 超过了 {limit} kB。</translation>
    </message>
    <message>
      <source>{path} is missing.</source>
      <translation>找不到 {path}。</translation>
    </message>
    <message>
      <source>{path} is not YAML in UTF-8: {problem}</source>
      <translation>{path} 不是 UTF-8 编码的 YAML：{problem}</translation>
    </message>
    <message>
      <source>{path} is not a file inside its project.</source>
      <translation>{path} 不是其项目内的普通文件。</translation>
    </message>
    <message>
      <source>{path} is shared, so {place} of {id} cannot hold a secret. Write a reference, such as {example}.</source>
      <translation>{path} 是共享文件，{id} 的 {place} 不能包含密钥。请改用引用，例如 {example}。</translation>
    </message>
    <message>
      <source>{path} links to {target}, which is missing.</source>
      <translation>{path} 链接到的 {target} 不存在。</translation>
    </message>
    <message>
      <source>{path} nests deeper than {depth} levels or holds over {values} values.</source>
      <translation>{path} 的嵌套超过 {depth} 层，或包含超过 {values} 个值。</translation>
    </message>
    <message>
      <source>{path}, line {line}: {problem}</source>
      <translation>{path} 第 {line} 行：{problem}</translation>
    </message>
    <message>
      <source>{path}: an entry of the pack {name} has more than {limit} wildcards.</source>
      <translation>{path}：工具包 {name} 中有一项的通配符超过了 {limit} 个。</translation>
    </message>
  </context>
</TS>
