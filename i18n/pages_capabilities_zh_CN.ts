<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>pages_capabilities</name>
    <message>
      <source>Any state</source>
      <translation>全部状态</translation>
    </message>
    <message>
      <source>By words only, until the search model is ready.</source>
      <translation>搜索模型就绪前，仅按词语匹配。</translation>
    </message>
    <message>
      <source>Calls</source>
      <translation>调用</translation>
    </message>
    <message>
      <source>Capabilities</source>
      <translation>能力</translation>
    </message>
    <message>
      <source>Capability</source>
      <translation>能力</translation>
    </message>
    <message>
      <source>Description</source>
      <translation>描述</translation>
    </message>
    <message>
      <source>Export as CSV</source>
      <translation>导出为 CSV</translation>
    </message>
    <message>
      <source>Failed</source>
      <translation>失败</translation>
    </message>
    <message>
      <source>Filter</source>
      <translation>筛选</translation>
    </message>
    <message>
      <source>Keywords, as the model would write them</source>
      <translation>像模型那样输入关键词</translation>
    </message>
    <message>
      <source>Kind of search</source>
      <translation>搜索方式</translation>
    </message>
    <message>
      <source>Latest</source>
      <translation>最新</translation>
    </message>
    <message>
      <source>More actions</source>
      <translation>更多操作</translation>
    </message>
    <message>
      <source>Name, owner or description</source>
      <translation>名称、归属或描述</translation>
    </message>
    <message>
      <source>Nothing matches.</source>
      <translation>没有匹配项。</translation>
    </message>
    <message>
      <source>Nothing matches. Press Enter to ask why.</source>
      <translation>没有匹配项。按回车键查看原因。</translation>
    </message>
    <message>
      <source>Nothing matches. The model would get the list of families instead.</source>
      <translation>没有匹配项。模型会改为得到分组列表。</translation>
    </message>
    <message>
      <source>Owner</source>
      <translation>归属</translation>
    </message>
    <message>
      <source>Pending: available again at the next step.</source>
      <translation>待执行：下一步起恢复可用。</translation>
    </message>
    <message>
      <source>Pending: denied, and gone from the next request.</source>
      <translation>待执行：已禁用，下一次请求中将不再包含。</translation>
    </message>
    <message>
      <source>Pending: pinned, and revealed at the next turn.</source>
      <translation>待执行：已固定，将在下一轮揭示。</translation>
    </message>
    <message>
      <source>Pending: revealed at the next step.</source>
      <translation>待执行：将在下一步揭示。</translation>
    </message>
    <message>
      <source>Pending: switched off, and gone from the next request.</source>
      <translation>待执行：已关闭，下一次请求中将不再包含。</translation>
    </message>
    <message>
      <source>Rank</source>
      <translation>排名</translation>
    </message>
    <message>
      <source>Schema</source>
      <translation>Schema</translation>
    </message>
    <message>
      <source>Search as the model</source>
      <translation>模拟模型搜索</translation>
    </message>
    <message>
      <source>Search results</source>
      <translation>搜索结果</translation>
    </message>
    <message>
      <source>Searching…</source>
      <translation>正在搜索…</translation>
    </message>
    <message>
      <source>Select a capability to see why it was in or out of the model's reach, and to act on it.</source>
      <translation>选择一项能力，查看模型为何能或不能使用它，并对它进行操作。</translation>
    </message>
    <message>
      <source>Size</source>
      <translation>大小</translation>
    </message>
    <message>
      <source>State</source>
      <translation>状态</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Type a query to see what the model would get at this step, and why.</source>
      <translation>输入查询，查看模型在这一步会得到什么，以及原因。</translation>
    </message>
    <message>
      <source>Used so far</source>
      <translation>调用过的</translation>
    </message>
    <message>
      <source>Why</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Why, at step {step}?</source>
      <translation>第 {step} 步为何如此？</translation>
    </message>
    <message>
      <source>Why?</source>
      <translation>为什么？</translation>
    </message>
    <message>
      <source>With failed calls</source>
      <translation>有失败的调用</translation>
    </message>
    <message numerus="yes">
      <source>{count:,} capabilities</source>
      <comment>{count} capability</comment>
      <translation>
        <numerusform>{count:,} 项能力</numerusform>
      </translation>
    </message>
    <message>
      <source>{owner} · {size} characters</source>
      <translation>{owner} · {size} 个字符</translation>
    </message>
    <message>
      <source>{shown} of {total}</source>
      <translation>{shown} / {total}</translation>
    </message>
    <message>
      <source>{total}, {count} of them denied or off</source>
      <translation>{total}，其中 {count} 项已禁用或关闭</translation>
    </message>
  </context>
</TS>
