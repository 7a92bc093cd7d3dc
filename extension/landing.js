// Runs in the page that `judge bundle --submit` opens, which would go on to the form a second later.

const page = document.getElementById("form").href;
chrome.runtime.sendMessage({ page }).then((goesOn) => goesOn && location.replace(page));
