<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
  <context>
    <name>window</name>
    <message>
      <source>A small core of tools at first, and others when they are needed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adaptive</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adaptive Code</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Adaptive Creator</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Aperture</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Auto</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Bridge stopped</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cancel</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Cannot write {path}: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Capabilities</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connected</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Connecting…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Disable Iris</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Dismiss</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Each mode gets the strategy that suits it. Minimal stays native.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Enable Iris</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Export chart</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Graph</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Iris is off</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Iris is on</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Iris only observes. Every request stays native.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Language</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Ledger</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No bridge</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>No harness</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>PNG image…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Pages</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Policy</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Preserve</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Profiles</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Providers</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>SVG drawing…</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Saved {path}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Settings</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Something went wrong: {reason}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Start the bridge</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The harness sends every tool. Enable Iris to reveal them only as needed.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The same, for Creator mode and its plugin tools.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>The same, for the bindings that Code mode's programs call.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Today {time}</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Tools are revealed as the model needs them. Disable Iris to send them all.</source>
      <translation type="unfinished" />
    </message>
    <message>
      <source>Yesterday {time}</source>
      <translation type="unfinished" />
    </message>
  </context>
</TS>
