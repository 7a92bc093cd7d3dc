const tokens = require("fs").readFileSync(0, "utf8").trim().split(/\s+/);
let at = 0;
const read = () => Number(tokens[at++]);

console.log(0);
