plugins: [./plugin.js]
