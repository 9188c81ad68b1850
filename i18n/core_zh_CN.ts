<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>core</name>
    <message>
      <source>A bridge is already running for {folder}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A harness may offer at most {limit} tools.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A harness may run at most {limit} sessions.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A harness must say hello first.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>A subagent starts, with an aperture of its own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>After a compaction, all that was revealed is still there.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>And on again: {count} tools, {size:,} characters.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Another program keeps {path} locked.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Audit the containers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot download {model}: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot read {path}: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot write {path}: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Compare with native</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Fix the login bug</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Harness {version} is not supported, so it runs natively. Iris needs {supported} or a later 0.2.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>In Code mode, the new bindings are there for the next program.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It activated tool:text_word_count. Provider apply count: {count}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It asked for a tool that the operator denies, and was refused.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It called grep, which was hidden. The call failed, and Iris revealed the tool.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>It searched for “count words”. Provider apply count: {count}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No harness is bundled for this platform ({error}). Use `iris install` with your own.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No query's relevant ids are in the catalog; the first is {id}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No session has the id {id}. `iris sessions` lists them.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No session's catalog is recorded. Run a harness with Iris, or give --catalog FILE.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Session {session} is not running.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Starting the real harness with a scripted model. Nothing leaves this machine.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>That is the whole story. The model was scripted; the harness and Iris were real.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The Python tool answered: {result}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The bridge (process {pid}) does not answer: {reason}. `iris stop` ends it.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The bridge cannot read the message at {where}: {problem}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The bridge cannot use {folder}: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The bridge did not start: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The bridge failed with {error}; see its log.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The bridge is not running.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The chat server was only a declaration. Activation connected it, for this agent.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The harness exited:
{output}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The journal {path} cannot be used: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The journal {path} has format version {version}, which needs a newer Iris.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model activated one tool from a card. It now sees {count} tools, and its cache is intact.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model is of type {type} and has no ONNX file. Iris converts only: {known}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model {model} cannot be loaded: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model {model} failed: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model {model} is larger than {limit} MB.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model {model} is not downloaded. Run `iris semantic enable`.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The model {model} needs tokenizer.json, and model.safetensors or model.onnx.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The operator switched Iris off for this session: {count} tools, {size:,} characters.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The query is empty. Give a few keywords or a name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The query is longer than {limit} characters. Give a few keywords or a name.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The session has not been surveyed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The session starts with {count} tools in view, of {available} capabilities: {size:,} characters.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The survey names a tool that was never defined.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The vector cache {path} cannot be used: {reason}. It is safe to delete.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>This harness has said hello already.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Triage the alerts</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>V4-Pro cannot add tools mid-conversation, so it calls them through iris_call.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected a list, such as [a, b]</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected a number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected a whole number</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected at least {limit}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected at most {limit}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected keys and values</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected text; put it in quotes</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected true or false</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>expected {choices}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>it did not answer in {seconds} s</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>the file nests deeper than {depth} levels or holds over {values} values</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>this key does not belong here</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>this key is required</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>unknown key; did you mean {key}?</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{key}: {problem}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{model} is neither a folder nor a model hub id such as {example}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} has format version {version}, which needs a newer Iris.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} has more than {limit} entries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} has no entries.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} is larger than {limit} MB.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} is not UTF-8 text. Save it as UTF-8.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} is not YAML in UTF-8: {problem}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path} must hold a list of patch rows.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path}, entry {number}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path}, line {line}: {problem}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{path}, line {number}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: expected a JSON object.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: not valid JSON ({reason}). Write one object a line.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: the field {field} cannot be used: {reason}.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>{place}: the id {id} is used twice.</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
