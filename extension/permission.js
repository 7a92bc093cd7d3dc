const page = new URL(new URLSearchParams(location.search).get("page"));

document.getElementById("host").textContent = page.host;
document.getElementById("form").href = page.href;
document.getElementById("allow").addEventListener("click", async () => {
  await chrome.permissions.request({ origins: [`${page.origin}/*`] });
  location.replace(page.href);
});
