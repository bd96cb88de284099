agent:
  use: command
  command: [node, agent.js]
