<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>base</name>
    <message>
      <source>Cannot read {path}: {reason}</source>
      <translation>无法读取 {path}：{reason}</translation>
    </message>
    <message>
      <source>Cannot write {path}: {reason}</source>
      <translation>无法写入 {path}：{reason}</translation>
    </message>
    <message>
      <source>The keychain cannot be used: {reason}</source>
      <translation>无法使用钥匙串：{reason}</translation>
    </message>
    <message>
      <source>The keychain has no entry {name}. Store it with: iris secrets set {name}</source>
      <translation>钥匙串中没有条目 {name}。请用以下命令存入：iris secrets set {name}</translation>
    </message>
    <message>
      <source>This computer has no keychain that Iris can use.</source>
      <translation>这台电脑上没有 Iris 可用的钥匙串。</translation>
    </message>
    <message>
      <source>{names} and {count} more</source>
      <translation>{names} 及另外 {count} 项</translation>
    </message>
    <message>
      <source>{path} is larger than {limit} MB.</source>
      <translation>{path} 超过了 {limit} MB。</translation>
    </message>
    <message>
      <source>{path} is not UTF-8 text. Save it as UTF-8.</source>
      <translation>{path} 不是 UTF-8 文本。请将其另存为 UTF-8。</translation>
    </message>
  </context>
</TS>
