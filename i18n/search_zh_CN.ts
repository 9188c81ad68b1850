<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>search</name>
    <message>
      <source>Cannot download {model}: {reason}</source>
      <translation>无法下载 {model}：{reason}</translation>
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
      <source>The query is empty. Give a few keywords or a name.</source>
      <translation>查询为空。请给出几个关键词或一个名称。</translation>
    </message>
    <message>
      <source>The query is longer than {limit} characters. Give a few keywords or a name.</source>
      <translation>查询超过了 {limit} 个字符。请给出几个关键词或一个名称。</translation>
    </message>
    <message>
      <source>The vector cache {path} cannot be used: {reason}. It is safe to delete.</source>
      <translation>无法使用向量缓存 {path}：{reason}。可以放心删除它。</translation>
    </message>
    <message>
      <source>{model} is neither a folder nor a model hub id such as {example}.</source>
      <translation>{model} 既不是文件夹，也不是 {example} 这样的模型库 ID。</translation>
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
      <source>{path}, entry {number}</source>
      <translation>{path}，第 {number} 个条目</translation>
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
