// Lets the Ruby tests work VS Code's test client. Each line of input is [method, ...arguments], and
// each line of output is that call's result or error, or an event.
const { DebugClient } = require("@vscode/debugadapter-testsupport");

const client = new DebugClient(process.env.GMR, "debug", "gmr", { stdio: ["pipe", "pipe", "pipe"] });
client.defaultTimeout = 60000;
const print = (message) => console.log(JSON.stringify(message));
for (const name of ["initialized", "stopped", "output", "breakpoint", "exited", "terminated"]) {
  client.on(name, print);
}

const lines = require("readline").createInterface({ input: process.stdin });
lines.on("line", (line) => {
  const [method, ...rest] = JSON.parse(line);
  Promise.resolve(client[method](...rest)).then(
    (result) => print({ result: result?.body ?? {} }),
    (error) => print({ error: error.message }),
  );
});
lines.on("close", () => {
  client.stopAdapter();
  process.exit();
});
