// Fills in a site's form, and never sends it. This runs in the page, so it can use nothing from
// outside the function. It gives null where there is no form, and else what is left to the user.
export function fillForm(site, { page, language, file, source }) {
  const find = (selector) => document.querySelector(selector);
  const wanted = new URL(page);

  function set(field, value) {
    field.value = value;
    announce(field);
  }

  function announce(field) {
    for (const type of ["input", "change"]) {
      field.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  function choose(select, option) {
    if (option) {
      set(select, option.value);
    }
    return option?.text.trim();
  }

  function chooseProblem(select, parameter) {
    const name = wanted.searchParams.get(parameter)?.toLowerCase();
    return choose(
      select,
      [...select.options].find(({ value }) => value.toLowerCase() === name),
    );
  }

  // A site moves on to new versions, so failing the very name, the newest of its kind will do.
  function chooseLanguage(select) {
    const kind = (name) => name.replace(/\b(20\d\d)\b|[\d.\s]/g, "$1");
    const options = [...(select?.options ?? [])].filter(
      ({ text }) => kind(text) === kind(language ?? "?"),
    );
    options.sort((a, b) => b.text.localeCompare(a.text, "en", { numeric: true }));
    return choose(select, options.find(({ text }) => text.trim() === language) ?? options[0]);
  }

  // The site's editor takes its text from the plain field when it is switched back on.
  function write(field, toggle) {
    const switches = field.checkVisibility() ? null : toggle;
    switches?.click();
    set(field, source);
    switches?.click();
    return field.value === source.replace(/\r\n?/g, "\n");
  }

  const forms = {
    codeforces: {
      field: find("#sourceCodeTextarea"),
      problem: () =>
        chooseProblem(find("select[name=submittedProblemIndex]"), "submittedProblemIndex"),
      language: () => chooseLanguage(find("select[name=programTypeId]")),
      source: (field) => write(field, find("#toggleEditorCheckbox")),
    },
    atcoder: {
      field: find("#plain-textarea"),
      problem: () => chooseProblem(find("#select-task"), "taskScreenName"),
      // Each task has its own list.
      language: () =>
        chooseLanguage(find(`#select-lang-${CSS.escape(find("#select-task").value)} select`)),
      source: (field) => write(field, find(".btn-toggle-editor")),
    },
    cses: {
      field: find("form input[type=file]"),
      problem: () => `task ${wanted.pathname.match(/\d+(?=\/?$)/)}`,
      language() {
        const names = {
          c: "C",
          cpp: "C++",
          java: "Java",
          js: "Node.js",
          py: "Python3",
          rs: "Rust",
        };
        const [family, variant] = [find("select[name=lang]"), find("select[name=option]")];
        const name = names[file.split(".").pop()];
        const chosen = choose(
          family,
          [...family.options].find(({ value }) => value === name),
        );
        const variants = [...(variant?.options ?? [])].filter(({ value }) => value);
        const fitting = variants.find(({ text }) => language?.includes(text.trim()));
        return chosen && variants.length > 0 ? choose(variant, fitting) : chosen;
      },
      source(field) {
        const transfer = new DataTransfer();
        transfer.items.add(new File([source], file, { type: "text/plain" }));
        field.files = transfer.files;
        announce(field);
        return field.files.length === 1;
      },
    },
  };

  function show(words, isGood) {
    const banner = document.createElement("div");
    banner.id = "judge-banner";
    banner.role = "status";
    banner.textContent = `judge: ${words}`;
    banner.style.cssText = `position: fixed; inset: auto 0 0; z-index: 2147483647; padding: 10px 16px;
      font: 15px system-ui; color: white; background: ${isGood ? "#1a7f37" : "#b3261e"}`;
    document.body.append(banner);
  }

  function fill({ field, ...steps }) {
    // A source must not wait in the form of another problem.
    const problem = steps.problem();
    if (!problem) {
      return "the form does not offer this problem";
    }
    if (!steps.source(field)) {
      return "the site's editor did not take the source";
    }
    const chosen = steps.language();
    if (!chosen) {
      return `the source is in, but choose ${language ?? "the language"} yourself`;
    }
    show(`${problem}, in ${chosen}, is ready to submit.`, true);
    field.form?.querySelector("[type=submit]")?.focus();
    return null;
  }

  const place = ({ origin, pathname }) => origin + pathname.replace(/\/$/, "");
  if (place(location) !== place(wanted) || !forms[site].field) {
    return null;
  }
  let trouble;
  try {
    trouble = fill(forms[site]);
  } catch {
    trouble = "the form is not as the extension knows it";
  }
  if (trouble) {
    show(`${trouble}. The source is on the clipboard.`, false);
  }
  return { trouble };
}
