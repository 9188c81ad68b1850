<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>pages_ledger</name>
    <message>
      <source>Advice</source>
      <translation>建议</translation>
    </message>
    <message>
      <source>Against native (estimate)</source>
      <translation>对比原生（估算）</translation>
    </message>
    <message>
      <source>Balance (estimate)</source>
      <translation>收支（估算）</translation>
    </message>
    <message>
      <source>Cache breaks</source>
      <translation>缓存失效</translation>
    </message>
    <message>
      <source>Cache hit</source>
      <translation>缓存命中</translation>
    </message>
    <message>
      <source>Cache hits</source>
      <translation>缓存命中</translation>
    </message>
    <message>
      <source>Cache miss</source>
      <translation>缓存未命中</translation>
    </message>
    <message>
      <source>Cause</source>
      <translation>原因</translation>
    </message>
    <message>
      <source>Charged to</source>
      <translation>计入</translation>
    </message>
    <message>
      <source>Chart</source>
      <translation>图表</translation>
    </message>
    <message>
      <source>Cost</source>
      <translation>费用</translation>
    </message>
    <message>
      <source>Cost by step</source>
      <translation>各步费用</translation>
    </message>
    <message>
      <source>Cut off; the highest is {amount}</source>
      <translation>峰值已截断，最高 {amount}</translation>
    </message>
    <message>
      <source>Each step</source>
      <translation>逐步</translation>
    </message>
    <message>
      <source>Export as CSV</source>
      <translation>导出为 CSV</translation>
    </message>
    <message>
      <source>Extra step</source>
      <translation>额外步骤</translation>
    </message>
    <message>
      <source>Extra steps</source>
      <translation>额外步骤</translation>
    </message>
    <message>
      <source>List</source>
      <translation>列表</translation>
    </message>
    <message>
      <source>Native</source>
      <translation>原生</translation>
    </message>
    <message>
      <source>Native (est.)</source>
      <translation>原生（估）</translation>
    </message>
    <message>
      <source>Native (estimate)</source>
      <translation>原生（估算）</translation>
    </message>
    <message>
      <source>Native would cost {amount}</source>
      <translation>原生需花费 {amount}</translation>
    </message>
    <message>
      <source>No cache break: every request extended the one before.</source>
      <translation>没有缓存失效：每个请求都延续了前一个。</translation>
    </message>
    <message>
      <source>No cost is known: usage or a price is missing.</source>
      <translation>费用未知：缺少用量或价格。</translation>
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
      <source>Nothing to advise</source>
      <translation>暂无建议</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
    </message>
    <message>
      <source>Prices…</source>
      <translation>价格…</translation>
    </message>
    <message>
      <source>Reading recent sessions…</source>
      <translation>正在读取最近的会话…</translation>
    </message>
    <message>
      <source>Remark</source>
      <translation>备注</translation>
    </message>
    <message>
      <source>Running total</source>
      <translation>累计</translation>
    </message>
    <message>
      <source>Saved (est.)</source>
      <translation>节省（估）</translation>
    </message>
    <message>
      <source>Step</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Step {step}</source>
      <translation>第 {step} 步</translation>
    </message>
    <message>
      <source>Steps</source>
      <translation>步骤</translation>
    </message>
    <message>
      <source>Steps spent only on reaching a capability, which the native harness would not take.</source>
      <translation>仅为获取某项能力而花费的步骤，原生 Harness 不需要这些步骤。</translation>
    </message>
    <message>
      <source>The model has no price</source>
      <translation>此模型未设置价格</translation>
    </message>
    <message>
      <source>This session</source>
      <translation>本会话</translation>
    </message>
    <message>
      <source>Titles, compaction and review: {amount}</source>
      <translation>标题、压缩与审查：{amount}</translation>
    </message>
    <message>
      <source>Tokens lost</source>
      <translation>损失 token</translation>
    </message>
    <message>
      <source>Tools worth pinning, servers never used and failed searches will show here.</source>
      <translation>值得固定的工具、从未使用的服务器和未成功的搜索会显示在这里。</translation>
    </message>
    <message>
      <source>Waiting for the first reply</source>
      <translation>正在等待首次回复</translation>
    </message>
    <message numerus="yes">
      <source>of {count:,} steps</source>
      <comment>of {count} step</comment>
      <translation>
        <numerusform>共 {count:,} 步</numerusform>
      </translation>
    </message>
    <message>
      <source>{amount} of it by subagents</source>
      <translation>其中子智能体 {amount}</translation>
    </message>
    <message numerus="yes">
      <source>{count:,} cache breaks</source>
      <comment>{count} cache break</comment>
      <translation>
        <numerusform>{count:,} 次缓存失效</numerusform>
      </translation>
    </message>
    <message>
      <source>{input} tokens in, {output} out</source>
      <translation>输入 {input} token，输出 {output}</translation>
    </message>
    <message>
      <source>{share} more</source>
      <translation>多花 {share}</translation>
    </message>
    <message>
      <source>{share} saved</source>
      <translation>节省 {share}</translation>
    </message>
    <message>
      <source>{steps}, with subagents</source>
      <translation>{steps}（含子智能体）</translation>
    </message>
  </context>
</TS>
