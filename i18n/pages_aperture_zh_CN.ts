<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>pages_aperture</name>
    <message>
      <source>Against native (estimate)</source>
      <translation>对比原生（估算）</translation>
    </message>
    <message>
      <source>And {count} more.</source>
      <translation>另有 {count} 项。</translation>
    </message>
    <message>
      <source>Aperture chart</source>
      <translation>光圈图</translation>
    </message>
    <message>
      <source>Arrow keys choose a step and a capability. Plus and minus zoom.</source>
      <translation>用方向键选择步骤和能力，按加号或减号缩放。</translation>
    </message>
    <message>
      <source>As sent</source>
      <translation>仅看实发</translation>
    </message>
    <message>
      <source>Axis</source>
      <translation>横轴</translation>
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
      <source>Capabilities</source>
      <translation>能力</translation>
    </message>
    <message>
      <source>Changed since the step before</source>
      <translation>相比上一步的变化</translation>
    </message>
    <message>
      <source>Context, in tokens</source>
      <translation>上下文（Token）</translation>
    </message>
    <message>
      <source>Copy the step detail</source>
      <translation>复制步骤详情</translation>
    </message>
    <message>
      <source>Events</source>
      <translation>事件</translation>
    </message>
    <message>
      <source>Native request</source>
      <translation>原生请求</translation>
    </message>
    <message>
      <source>Native request: up to ≈ {size}</source>
      <translation>原生请求：最多约 {size}</translation>
    </message>
    <message>
      <source>Native request: ≈ {size}</source>
      <translation>原生请求：约 {size}</translation>
    </message>
    <message>
      <source>No usage was reported</source>
      <translation>未报告用量</translation>
    </message>
    <message>
      <source>Not in the cache</source>
      <translation>未命中缓存</translation>
    </message>
    <message>
      <source>Output</source>
      <translation>输出</translation>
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
      <source>Scale</source>
      <translation>纵轴范围</translation>
    </message>
    <message>
      <source>Show the whole session</source>
      <translation>显示整个会话</translation>
    </message>
    <message>
      <source>States</source>
      <translation>状态</translation>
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
      <source>The open area is the share of the native prompt and tools that the model got.</source>
      <translation>开口的面积，就是模型收到的内容占原生提示词与工具的比例。</translation>
    </message>
    <message>
      <source>The step has not ended</source>
      <translation>这一步尚未结束</translation>
    </message>
    <message>
      <source>Tokens</source>
      <translation>Token</translation>
    </message>
    <message>
      <source>Tokens, as reported</source>
      <translation>Token（实报）</translation>
    </message>
    <message>
      <source>Tokens, as the provider reported</source>
      <translation>Token 用量（由模型服务报告）</translation>
    </message>
    <message>
      <source>Tokens, estimated</source>
      <translation>Token（估算）</translation>
    </message>
    <message>
      <source>Up to native</source>
      <translation>对照原生</translation>
    </message>
    <message>
      <source>Up to the window</source>
      <translation>对照窗口</translation>
    </message>
    <message>
      <source>Visible capabilities</source>
      <translation>可见能力</translation>
    </message>
    <message>
      <source>What happened</source>
      <translation>发生了什么</translation>
    </message>
    <message>
      <source>What the model read</source>
      <translation>模型读到的内容</translation>
    </message>
    <message>
      <source>What the model saw, in characters</source>
      <translation>模型看到的内容（字符）</translation>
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
      <source>called</source>
      <translation>已调用</translation>
    </message>
    <message>
      <source>context window: {size}</source>
      <translation>上下文窗口：{size}</translation>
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
      <source>{part} of {whole}</source>
      <translation>{part} / {whole}</translation>
    </message>
    <message>
      <source>{share} of the native size</source>
      <translation>为原生大小的 {share}</translation>
    </message>
    <message>
      <source>{state}: {cause}</source>
      <translation>{state}：{cause}</translation>
    </message>
  </context>
</TS>
