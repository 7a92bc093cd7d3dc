import * as fs from "fs";

const depth = (n: number): number => (n === 0 ? 0 : depth(n - 1) + 1);

const n: number = Number(fs.readFileSync(0, "utf8"));
if (n < 0) throw new RangeError("negative");
console.log(String(depth(n)));
