const HOSTS = {
  codeforces: /(^|\.)(codeforces\.(com|ru|net|ml)|codeforc\.es)$/,
  atcoder: /^atcoder\.jp$/,
  cses: /^cses\.fi$/,
};

export function siteOf(address) {
  const { protocol, hostname } = new URL(address);
  return Object.keys(HOSTS).find((site) => protocol === "https:" && HOSTS[site].test(hostname));
}

// For a contest's own page: the page with all its statements, and the one that links its problems.
export function roundOf(address) {
  const { origin, pathname } = new URL(address);
  const site = siteOf(address);
  const [, onCodeforces] = pathname.match(/^(.*\/(?:contest|gym)\/\d+)(?:\/problems)?\/?$/) ?? [];
  if (site === "codeforces" && onCodeforces) {
    return { url: `${origin}${onCodeforces}/problems` };
  }
  const [, onAtCoder] = pathname.match(/^(\/contests\/[^/]+)(?:\/tasks(?:_print)?)?\/?$/) ?? [];
  if (site === "atcoder" && onAtCoder) {
    return { url: `${origin}${onAtCoder}/tasks_print`, list: `${origin}${onAtCoder}/tasks` };
  }
  return null;
}
