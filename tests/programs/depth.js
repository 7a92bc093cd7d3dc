const depth = (n) => (n === 0 ? 0 : depth(n - 1) + 1);

const n = Number(require("fs").readFileSync(0, "utf8"));
if (n < 0) throw new RangeError("negative");
console.log(String(depth(n)));
