version: 1
iris:
  pinned: [tool:web_search]
  mcpServers:
    stock:
      command: python
      args: [./tools/stock.py]
      env: {STOCK_KEY: "${STOCK_KEY}"}
capabilities:
  global:
    tool:web_fetch: {selected: false}
