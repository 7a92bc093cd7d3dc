//! The words by which statements state constraints. Patterns are for a `Sentence`'s `words`.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::facts::GraphWord::{self, Acyclic, Connected, Directed, NoLoops, NoRepeats, Tree};
use crate::statement::prose::regex;

/// Each of many ways to say a thing, and the one way that the rules know. The last ones put the
/// usual Japanese and Chinese constraints into English.
const SYNONYMS: &[(&str, &str)] = &[
    (
        concat!(
            r"(it is|it's) (also |again |additionally )?guaranteed( ,)?( that)?|guaranteed that",
            r"|you (may|can) (safely )?assume( that)?"
        ),
        "",
    ),
    (r"it is guarenteed( that)?|in this version of the problem( ,)?|at once", ""),
    (r"in (the )?(chronological|increasing) order , ie", "and"),
    (r"(described|shown|defined|explained|mentioned|picture|statement) (above|below)", ""),
    (r"in (operations|queries) of the first two types|(the )?inequality", ""),
    (r"(and )?the root is (the )?(node|vertex) @\d+", ""),
    (r"positive non-zero", "positive"),
    (r"(digits|letters) (\( )?(@\d+) to (@\d+)", "$2 $3 from $4 to $5"),
    (r"(the )?first digit of (@\d+) is not zero", "$3 unpadded"),
    (r"(doesn't|does not) contain any other characters except", "consists of"),
    (r"(@\d+) — (is|are)", "$2 $3"),
    (r"(the )?(input|test cases|tests|testcases)s? (is|are) generated (such|so) that", ""),
    (r"additional constraints? on the input :|^guaranteed|if provided", ""),
    (r"(for|in) (each|every|a|all) quer(y|ies)( (of|in) the \w+ (kind|type|format))?", ""),
    (r"(, |\( )(ie|it means that|(which|that) means|in other words)( [^#]*)?", ""),
    (r"\( @\d+ — indexed \)|guaranteed to be", ""),
    (r"ordered pairs", "pairs"),
    (r"(that is|the following condition holds)( [,:])?", ""),
    (r"(are|is) connected (by|using|with) an?( undirected)? (edge|road)", "joined"),
    (r"connected (by|with) (the|this|that|an? (single )?(edge|road|wire))", "joined by"),
    (r"not (de|in)creasing", "non-${2}creasing"),
    (r"large and small", "lowercase and uppercase"),
    (r"leading zeroe?s are allowed", ""),
    (r"with (the )?root (in |at |of )?(the )?(vertex |node )?@\d+", ""),
    (r"number of the nodes?|number of node", "number of nodes"),
    (r"is the range|(is )?from the (interval|range)|in the interval", "is in the range"),
    (r"range from", "are from"),
    (r"(has )?length that equals to", "length"),
    (r"at least one and at most", "at most"),
    (r"not empty", "non-empty"),
    (r"lower and upper-? ?case", "lowercase and uppercase"),
    (r"for (all|each|every|any) @\d+ from @\d+ to @\d+", ""),
    (r"if (the|these) edges were bi-directional , the graph would be", ""),
    (r"(number|quantity|amount|count) of (distinct|different|unique)", "number of"),
    (
        r"(each|every) (integer|number) from @\d+ to @\d+ (appears|occurs) exactly once",
        "permutation",
    ),
    (r"(length|size) of (the|a|each) permutations?( @\d+)?|permutation (size|length)", "size"),
    (r"elements in (the|each) permutation", "elements"),
    (r"(without|no|not contain|doesn't contain)( any)? (spaces|quotes)( between them)?", ""),
    (
        concat!(
            r"(without|no|(does )?not (contain|have)|doesn't (contain|have))( any| extra)? ",
            r"leading zero(e?s)?"
        ),
        "unpadded",
    ),
    (r"(if and only if|if|means|meaning|denotes|indicates) (that )?there (is|are) no", "if"),
    (
        concat!(
            r"(is |are )?(not less|no less|not fewer|no fewer|not smaller) than",
            r"|greater than or equal to|at least"
        ),
        "atleast",
    ),
    (
        concat!(
            r"(is |are )?(less|smaller) than or equal to|(does not|do not|doesn't|don't|will not",
            r"|won't|not|never|cannot|can't) (exceeds?|exceeding|surpass)|(is |are |will )?(no",
            r"|not)( be)? (more|greater|larger|longer|bigger) than|at most|up to"
        ),
        "atmost",
    ),
    (r"(strictly )?(less|smaller) than", "below"),
    (r"(strictly )?(greater|larger) than", "above"),
    (r"more than (@\d+)", "above $2"),
    (r"(is |are )?equals? to", "equals"),
    (r"lower-? ?case|small", "lowercase"),
    (r"upper-? ?case|capital|big", "uppercase"),
    (r"zeroe?s and ones|zeroe?s or ones|ones and zeroe?s", "binary"),
    (r"self-? ?loops?", "loops"),
    (
        r"multi-?edges|(parallel|repeated|duplicate|duplicated|double) (edges|roads|connections)",
        "multiple edges",
    ),
    (r"(multiple edges|loops) \( [^()#]* \)", "$2"),
    (r"(\( )?inclusively|(\( |, )?inclusive( \))?", ""),
    (r"入力\S*(全て|すべて)\S*整数\S*|\S*は整数\S*|(すべて|全て)整数\S*|は", ""),
    (r"(@\d+) 以上 (@\d+) 以下\S*", "between $2 and $3"),
    (r"\S*英小文字\S*|\S*小写英文字母\S*", "lowercase"),
    (r"\S*英大文字\S*|\S*大写英文字母\S*", "uppercase"),
    (r"\S*長さ\S*", "length"),
    (r"\S*(からなる|のいずれか|组成)\S*", "consists of"),
    (r"の?文字列\S*|の?整数\S*", ""),
    (r"\S*(相異なる|互不相同|各不相同)\S*", "distinct"),
    (r"与えられるグラフは木\S*", "tree"),
    (r"与えられるグラフは(単純|連結)\S*", "connected simple graph"),
];

const LOWERCASE: &str = "abcdefghijklmnopqrstuvwxyz";
const UPPERCASE: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const DIGITS: &str = "0123456789";
pub const LETTERS: &str = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// Words that restrict nothing, once the rules have taken theirs.
const FILLERS: &str = "\
    ( ) , : ; a across additionally again all alphabet also among an and any appear appears are \
    array arrays as be both by can case cases cell cells character characters composed consist \
    consisting consists contain containing contains coordinates dashes denotes digit digits each \
    edge edges either element elements english entries entry every exactly file following for form \
    forming forms from given graph grid guaranteed has have here holds if in input inputs \
    integer integers is it item items its latin length lengths letter letters linked list lists \
    long made moreover node node's nodes non-empty nonempty note number numbers of one only or \
    over pair pairs point points positions real represent representable represents respectively \
    s satisfies satisfy similarly sequence sequences set signs single size special stars \
    string strings \
    such symbols test testcase testcases tests that the their them then there these they this \
    those to triples tuples undirected up using value values vertices where which whose will \
    with within word words written —";

/// The parts that several patterns share, by their names in those.
const GRAPH_PARTS: [(&str, &str); 5] = [
    ("NONE", "(?:no|neither|without|(?:(?:does |do )?not|doesn't) (?:contain|have))(?: any)?"),
    ("LOOPS", r"(?:loops|edges? (?:that )?connect(?:s|ing)? an? \w+ (?:to|with) itself)"),
    ("NOR", "(?:, )?(?:and|or|nor|,)(?: no)?"),
    ("ANY", "(?:any|every|each)"),
    ("WORD", r"(?:[a-z]+|@\d+)"),
];

/// What is said, and each way to say it. An earlier entry takes its words first.
const GRAPH_PHRASES: [(&[GraphWord], &[&str]); 10] = [
    (&[NoLoops, NoRepeats], &[r"NONE LOOPS NOR multiple \w+", r"NONE multiple \w+ NOR LOOPS"]),
    (
        &[NoLoops],
        &[
            "NONE LOOPS",
            r"no \w+ from (?:an?|the) \w+ to itself",
            r"no \w+ (?:connects|leads from|is \w+)(?: an?)?(?: \w+)? (?:to|with) itself",
            r"each \w+ connects (?:two )?(?:different|distinct) \w+",
        ],
    ),
    (
        &[NoRepeats],
        &[
            r"NONE multiple \w+(?: between the same pair of \w+)?",
            r"no two (?:\w+ ){1,2}are connected (?:by|with) more than one \w+",
            r"no two (?:\w+ ){1,2}connect(?:ing)? (?:the )?same pair(?: of \w+)?",
            r"ANY (?:two|pair of) \w+ (?:is|are) connected (?:by|with) atmost one \w+",
            r"ANY (?:unordered )?(?:two|pair)(?: WORD){1,8} (?:atmost|exactly) once",
            r"for ANY pair(?: WORD){1,3} , there (?:is )?atmost one \w+ between @\d+",
            r"each \w+ connects a different pair of \w+",
            "no edge (?:appears|is listed|occurs) (?:twice|more than once)",
            r"atmost one \w+ (?:between|connect\w+) (?:ANY|a)(?: WORD){1,4}",
            r"between ANY(?: WORD){1,4} (?:, )?there (?:is )?atmost one \w+",
        ],
    ),
    (
        &[NoLoops, NoRepeats, Connected],
        &["simple(?: and| ,)? connected", "connected(?: and| ,)?(?: undirected)? simple"],
    ),
    (
        &[NoLoops, NoRepeats],
        &["simple(?: (?:and |, )?(?:undirected|weighted))* graph", "is simple", "simple directed"],
    ),
    (&[Tree], &["(?:valid |correct |rooted |undirected |unrooted |weighted |connected )*tree"]),
    (
        &[Connected],
        &[
            concat!(
                "(?:can|possible to) (?:travel|reach|get|go|move|walk|be reached)(?: WORD){0,3} ",
                "(?:from|between) ANY(?: WORD| ,)*"
            ),
            concat!(
                "from ANY WORD (?:, )?(?:one|you|it is) (?:can|possible to) ",
                "(?:reach|get|travel)(?: WORD)*"
            ),
            "ANY WORD is reachable from ANY(?: WORD)*",
            "(?:a|atleast one) (?:path|route|way) between ANY(?: WORD)*",
            r"ANY two \w+ are connected by a path(?: of \w+)?",
            r"all \w+ are connected",
            "for ANY pair(?: WORD){1,3} (?:, )?there (?:is|exists) a (?:path|route|way)(?: WORD)*",
        ],
    ),
    (
        &[Connected],
        &[
            "connected(?: (?:and |, )?(?:undirected|weighted|bi-directional))* graph",
            r"(?:graph|system|network)(?: @\d+| of the input)? (?:is|will be)(?: also)? connected",
            "and (?:is )?connected",
        ],
    ),
    (&[Acyclic], &["acyclic|dag|forest", "(?:no|not contain|not contain any|without) cycles?"]),
    (&[Directed], &["(?:valid )?directed|one-way|unidirectional|one-directional|oriented"]),
];

pub fn normalised(words: &str) -> String {
    static PATTERNS: LazyLock<Vec<Regex>> = LazyLock::new(|| {
        let whole_words = |(pattern, _): &(&str, &str)| Regex::new(&format!(" ({pattern}) "));
        SYNONYMS.iter().map(|synonym| whole_words(synonym).expect("the pattern is valid")).collect()
    });
    let mut words = words.to_owned();
    for (pattern, (_, meaning)) in PATTERNS.iter().zip(SYNONYMS) {
        words = pattern.replace_all(&words, format!(" {meaning} ")).replace("  ", " ");
    }
    words
}

/// From a word that allows something to the end of its clause.
pub fn permission() -> &'static Regex {
    regex!(
        r"(?: [^#]*)? (?:not necessarily|not guaranteed|(?:does not|doesn't|do not|don't",
        r"|need not) (?:have|need) to|(?:is|are) allowed|possible that|possibly",
        r"|(?:may|might|could|can)(?: also| not| partially| arbitrarily)? ",
        r"(?:touch|contain|coincide|repeat|have|exist|overlap",
        r"|intersect|connect|appear|occur|include|be (?:equal|equals|the same|same|multiple",
        r"|several|more than|empty|repeated|disconnected|duplicates?|loops|any|negative",
        r"|zero|connected (?:with|by) more than)))( [^#;]*)?$",
        r"|^ [^#]* (?:may|might|could) [^#]*(?:more than once|same|several times)[^#]*$",
        r"| (?:not necessarily|possibly) [a-z-]+ |^ note that the (input|answer) (may|might",
        r"|can) .*",
    )
}

pub fn distinct() -> &'static Regex {
    regex!(
        r" (?:pairwise |mutually )?(?:distinct|unique|different)(?: from each other)? ",
        r"| no two (?:[a-z]+ |@\d+ )+?(?:coincide|are (?:the same|equal|equals|identical)",
        r"|share (?:the same \w+|a coordinate)|have (?:the same|identical(?: initial)?) \w+) ",
        r"| each \w+ (?:appears|occurs|is present|is listed)(?: [a-z]+){0,3} atmost once ",
        r"| (?:appears|occurs|is present) in the input atmost once ",
        r"| no two (?:[a-z]+ )+?(?:at|in|have|share|occupy) ",
        r"the same (?:point|position|coordinates) ",
        r"| (?:no|not contain|not contain any|without) duplicates?(?: \w+)? ",
    )
}

pub fn letter_classes() -> &'static [(Regex, &'static str)] {
    static PATTERNS: LazyLock<Vec<(Regex, &str)>> = LazyLock::new(|| {
        let classes = [
            ("lowercase", LOWERCASE),
            ("uppercase", UPPERCASE),
            (
                concat!(
                    "(?:english|latin)(?: alphabet)? letters?|letters of the (?:english",
                    "|latin) alphabet"
                ),
                LETTERS,
            ),
            ("binary", "01"),
            ("dots?|periods?", "."),
            ("question marks?", "?"),
            ("digits?", DIGITS),
            ("(?:and|,|or) (?:white)?spaces?", " "),
            ("(?:opening and closing |round )?(?:brackets?|parenthes[ie]s)", "()"),
        ];
        let compiled = |(pattern, class)| {
            (Regex::new(&format!(" (?:{pattern}) ")).expect("the pattern is valid"), class)
        };
        classes.into_iter().map(compiled).collect()
    });
    &PATTERNS
}

pub fn is_filler(word: &str) -> bool {
    FILLERS.split_whitespace().any(|filler| filler == word)
}

/// A sentence may end in the "and there is" that led up to the words that a rule has taken.
pub fn without_last_fillers(mut words: &str) -> &str {
    while let Some((start, last)) = words.trim_end().rsplit_once(' ')
        && (is_filler(last) || last == "exists")
    {
        words = &words[..=start.len()];
    }
    words
}

/// Whether what is distinct is whole rows, and not one of their columns.
pub fn names_whole_rows(words: &str) -> bool {
    regex!(" (points|pairs|positions|edges|segments|cells|coordinates|roads) ").is_match(words)
}

pub fn has_another_clause(words: &str) -> bool {
    regex!(" (and|but|or|if|not|only|when|that|which|after|before|with|in each|in every) ")
        .is_match(words)
}

/// Whether what the rules have left of a sentence about the input's lines restricts them.
pub fn restricts_in_description(words: &str) -> bool {
    let telling = regex!(
        r" (\?|distinct|different|unique|no two|no three|never|always|cannot|can't|won't|valid",
        r"|correct|regular|balanced|prime|even|odd|divisible|multiple of|sorted|ordered",
        r"|powers? of (@\d+|two|three|ten)",
        r"|ascending|descending|increasing|decreasing|chronological|clockwise|counter-?clockwise",
        r"|convex|simple|atleast|atmost|below|above|symmetric|leading|palindrome|coincides?",
        r"|intersects?|overlaps?|non-?zero|permutation|reachable|once|except|doesn't|does not",
        r"|do not|don't) "
    );
    // What follows a dash says what a value means.
    let statement = regex!(
        r" — (the |an? )?((total|maximum|maximal|minimum|initial) )?(number|amount|length|size",
        r"|index|indices|(\w+ )?time|cost|value|position|coordinates?)s? [^;]*"
    )
    .replace_all(words, " ");
    // These words are as common in what a value means as in what it may be.
    let explanation =
        regex!(" (where|meaning|denoting|means?|denotes?|describes?|—) .*").find(&statement);
    let stated = &statement[..explanation.map_or(statement.len(), |found| found.start() + 1)];
    telling.is_match(&statement) || regex!(" (no|must|exists?|connected) ").is_match(stated)
}

/// The same for a sentence of LeetCode's that says what is given.
pub fn restricts_in_story(words: &str) -> bool {
    regex!(
        r" (distinct|unique|sorted|search|bst|valid|balanced|complete|perfect|full|non-overlapping",
        r"|disjoint|even length|palindrom\w*|permutation|rotated|mountain|exactly) "
    )
    .is_match(words)
}

pub fn graph_phrases() -> &'static [(Regex, &'static [GraphWord])] {
    static PATTERNS: LazyLock<Vec<(Regex, &[GraphWord])>> = LazyLock::new(|| {
        let compiled = |(words, ways): (_, &[&str])| {
            let mut pattern = format!(" (?:{}) ", ways.join("|"));
            for (name, part) in GRAPH_PARTS {
                pattern = pattern.replace(name, part);
            }
            (Regex::new(&pattern).expect("the pattern is valid"), words)
        };
        GRAPH_PHRASES.into_iter().map(compiled).collect()
    });
    &PATTERNS
}
