plugins: [fixbook-plugin-notes]
agent: { use: scribe }
