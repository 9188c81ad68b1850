<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>dsh</name>
    <message>
      <source>Another home of Iris, {folder}, is installed, and has denials that this one lacks. To end them, run `iris uninstall` first.</source>
      <translation>已安装的是另一个 Iris 主目录 {folder}，它有本主目录没有的禁用项。若要结束这些禁用项，请先运行 `iris uninstall`。</translation>
    </message>
    <message>
      <source>Another release of the harness uses {usual}, as {trace} shows, and the bundled one could damage it. The bundled harness keeps its own sign-in, settings and sessions in {own}. To use Iris with your own harness, run `iris install`.</source>
      <translation>从 {trace} 可以看出，另一个版本的 Harness 正在使用 {usual}，内置版本可能会损坏它。内置 Harness 的登录信息、设置和会话改存于 {own}。要让 Iris 配合你自己的 Harness，请运行 `iris install`。</translation>
    </message>
    <message>
      <source>No harness is bundled for this system: that needs macOS 14 or later, Windows on x64, or Linux. Iris works with a harness of your own: run `iris install`. The demo and provider tests use the `dsh` command on your PATH.</source>
      <translation>此系统没有内置 Harness：它需要 macOS 14 或更高版本、x64 版 Windows 或 Linux。Iris 可以配合你自己的 Harness 使用：请运行 `iris install`。演示和提供方测试会使用 PATH 中的 `dsh` 命令。</translation>
    </message>
    <message>
      <source>The bundled harness did not start: {reason}</source>
      <translation>内置 Harness 未能启动：{reason}</translation>
    </message>
    <message>
      <source>The installed home of Iris, {folder}, has denials that do not hold in this run.</source>
      <translation>已安装的 Iris 主目录 {folder} 中有些禁用项在本次运行中不生效。</translation>
    </message>
    <message>
      <source>{path} must hold a list of patch rows.</source>
      <translation>{path} 的内容必须是补丁条目的列表。</translation>
    </message>
  </context>
</TS>
