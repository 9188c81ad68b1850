version: 1
iris:
  enabled: true
  policy: adaptive        # a comment
  legacyInterface: false
  delivery: auto
  logLevel: debug
  cards: {maxCards: 6, descriptionChars: 150, totalChars: 1500}
  discovery: {enabled: false, cacheTtlMs: 900000, maxResults: 10}
  semantic: {enabled: false, model: some/model}
  pinned: [tool:grep]
  packs:
    deploy: {description: Ship it, keywords: [release, 发布], tools: ["mcp__cloud__*"]}
  keywords:
    tool:glob: [locate]
  providers:
    - id: text-tools
      module: ./text_tools.py
      capabilities:
        - {id: text_word_count, kind: tool, description: Count words, keywords: [count], ptcCompatible: true}
  mcpServers:
    github: {command: github-mcp-server, args: [stdio], env: {GITHUB_TOKEN: "${GITHUB_TOKEN}"}}
  prices:
    deepseek-flash: {input: 1, cacheRead: 0.02, output: 2}
  retention: {days: 90}
capabilities:
  global:
    tool:web_fetch: {selected: false}
  profiles:
    standard:
      mcp:github: {members: [create_issue]}
