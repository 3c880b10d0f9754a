// Answers Material's search box by substring matching, which needs no word boundaries.
// bookbuild/search.py writes the index. It is fetched at the first query.

const [SETUP, READY, QUERY, RESULT] = [0, 1, 2, 3]; // Material's message types
const EXCERPT = { before: 20, length: 110 };

/** Folds width, case and kana, keeping every character at its position. */
function fold(text) {
  return text.replace(/[^ -@a-zぁ-ゖ一-鿿]/g, (char) => {
    const plain = char.normalize("NFKC").toLowerCase();
    if (plain.length !== 1) return char;
    return /[ァ-ヶ]/.test(plain) ? String.fromCharCode(plain.charCodeAt(0) - 0x60) : plain;
  });
}

/** The form in which names are compared: `mw.fit_cg()` is `fit_cg`, and spaces don't count. */
const key = (name) =>
  fold(name.normalize("NFKC")).replace(/^(mw|miwake)\.|\(\)$|[\s・-]/g, "");

async function load() {
  const { pages, terms } = await (await fetch("../search/index.json")).json();
  for (const section of pages.flat()) {
    section.folded = { title: fold(section.title), text: fold(section.text) };
  }
  for (const term of terms) term.keys = term.names.map(key);
  return { pages, terms };
}

/** Material renders results as HTML, so all text is escaped here. */
function highlight(text, needles) {
  const folded = fold(text);
  const marked = new Uint8Array(text.length);
  for (const needle of needles) {
    for (let at = -1; (at = folded.indexOf(needle, at + 1)) >= 0; ) {
      marked.fill(1, at, at + needle.length);
    }
  }
  return text
    .replace(/[^]/g, (char, at) => {
      const safe = "&<>".includes(char) ? `&#${char.charCodeAt(0)};` : char;
      return marked[at] ? `<mark>${safe}</mark>` : safe;
    })
    .replaceAll("</mark><mark>", "");
}

function excerpt({ text, folded }, needles) {
  const hits = needles.map((needle) => folded.text.indexOf(needle)).filter((at) => at >= 0);
  const start = hits.length ? Math.max(0, Math.min(...hits) - EXCERPT.before) : 0;
  const end = start + EXCERPT.length;
  const middle = highlight(text.slice(start, end), needles);
  return (start > 0 ? "…" : "") + middle + (end < text.length ? "…" : "");
}

/** Zero unless the section holds every word, in one of that word's spellings. */
function relevance({ folded: { title, text } }, words) {
  const weight = (needle) =>
    (title.includes(needle) ? 10 : 0) + Math.log2(text.split(needle).length);
  const weights = words.map((spellings) => Math.max(...spellings.map(weight)));
  return weights.includes(0) ? 0 : weights.reduce((a, b) => a + b);
}

/** How surely the query asks for this glossary term. */
function affinity({ names, keys }, query) {
  const wanted = key(query);
  // "logistic regression" and LogisticRegression share a key, so the exact spelling leads.
  const exact = names.includes(query.trim()) ? 2000 : 0;
  if (keys.includes(wanted)) return exact + (keys[0] === wanted ? 2000 : 1000);
  return wanted.length >= 3 && keys.some((name) => name.startsWith(wanted)) ? 5 : 0;
}

function search({ pages, terms }, query) {
  const words = fold(query.normalize("NFKC")).trim().split(/\s+/).map((word) => {
    const meant = terms.filter(({ keys }) => keys.includes(key(word)));
    return [word, ...meant.map(({ names }) => fold(names[0]))];
  });
  const asked = terms.filter((term) => affinity(term, query));
  const needles = [...words.flat(), ...asked.map(({ names }) => fold(names[0]))];

  function score(section) {
    const taught = asked.filter(({ location }) => location === section.location);
    return relevance(section, words) + Math.max(0, ...taught.map((t) => affinity(t, query)));
  }

  // Material wants one list per page, best first, which includes the page's own entry.
  const results = (sections) =>
    sections
      .map((section) => ({ section, score: score(section) }))
      .filter(({ score }, i) => score > 0 || i === 0)
      .sort((a, b) => b.score - a.score)
      .map(({ section, score }) => ({
        location: section.location,
        title: highlight(section.title, needles),
        text: excerpt(section, needles),
        score,
        terms: {},
      }));
  return pages
    .map(results)
    .filter(([best]) => best.score > 0)
    .sort(([a], [b]) => b.score - a.score);
}

let index;
let latest;

onmessage = async ({ data: { type, data } }) => {
  if (type === SETUP) postMessage({ type: READY });
  if (type !== QUERY) return;
  latest = data;
  let items = [];
  try {
    if (data.trim()) {
      const loaded = await (index ??= load());
      if (data !== latest) return;
      items = search(loaded, data);
    }
  } catch {
    index = undefined; // The next query tries again.
    const title = "検索用のデータを読み込めませんでした";
    items = [[{ location: ".", title, text: "通信を確かめてください。", score: 0, terms: {} }]];
  }
  postMessage({ type: RESULT, data: { items } });
};
