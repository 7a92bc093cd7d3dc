//! Reads one clause of a sentence. A rule matches only what is said of the values; which values
//! those are comes from the rest of the sentence, or from its place.

use super::facts::{Claim, Claims, Fact, GraphWord};
use super::names::Names;
use super::vocabulary;
use crate::statement::input::layout::{Field, Layout, Part};
use crate::statement::input::observe::Seen;
use crate::statement::prose::{Chain, Id, Reference, Relation, Section, Sentence, Term, regex};

/// One clause of a sentence, from which each rule takes the words that it has understood.
pub struct Clause<'a> {
    pub names: &'a Names<'a>,
    pub layout: &'a Layout,
    pub seen: &'a [Seen],
    pub sentence: &'a Sentence,
    pub at: usize,
    pub weight: Weight,
    pub words: String,
    pub facts: Vec<Fact>,
    pub has_failed: bool,
}

impl Clause<'_> {
    pub fn add_to(mut self, claims: &mut Claims) {
        self.take_permissions();
        if self.weight.has_bounds() {
            self.take_comparisons();
        }
        let from_formulas = self.facts.len();
        self.take_phrases();
        let is_binding = self.weight != Weight::Story;
        if is_binding && (self.has_failed || self.has_telling_words() || self.has_lost_formula()) {
            claims.not_understood.insert(self.at);
            // The words that were not understood may turn a phrase's meaning.
            if self.weight == Weight::Constraint {
                let phrases = self.facts.split_off(from_formulas);
                let is_safe = |fact: &Fact| matches!(fact, Fact::Graph(_) | Fact::Letters(..));
                self.facts.extend(phrases.into_iter().filter(is_safe));
            }
        }
        for fact in self.facts {
            // "the vertices of the tree" may speak of one that the input does not hold.
            let is_aside = self.weight != Weight::Constraint
                && matches!(fact, Fact::Graph(GraphWord::Tree | GraphWord::Directed));
            let is_tentative = !is_binding || is_aside;
            claims.claims.push(Claim { is_tentative, fact, sentence: self.at });
        }
    }

    /// Takes the first match of a pattern out of the words, and gives its groups.
    pub fn take(&mut self, pattern: &regex_lite::Regex) -> Option<Vec<String>> {
        let found = pattern.captures(&self.words)?;
        let groups =
            found.iter().map(|group| group.map_or("", |group| group.as_str()).to_owned()).collect();
        let range = found.get(0)?.range();
        self.words.replace_range(range, " ");
        self.words = self.words.replace("  ", " ");
        Some(groups)
    }

    /// A rule has matched, and either has these facts or has found nothing to say them of.
    pub fn add(&mut self, facts: Option<Vec<Fact>>) {
        match facts.filter(|facts| !facts.is_empty()) {
            Some(facts) => self.facts.extend(facts),
            None => self.has_failed = true,
        }
    }

    /// What an input may have restricts nothing.
    fn take_permissions(&mut self) {
        while self.take(vocabulary::permission()).is_some() {}
    }

    /// A page may have a formula only as a picture. In brackets, it is mostly a bound.
    fn has_lost_formula(&self) -> bool {
        let text = &self.sentence.text;
        self.weight == Weight::Constraint && text.contains("[formula]")
            || regex!(r"\([^()]*\[formula\]").is_match(text)
    }

    fn has_telling_words(&self) -> bool {
        let words = || self.words.split_whitespace();
        match self.weight {
            Weight::Constraint if self.is_plain_statement() => false,
            Weight::Constraint => !words().all(|word| {
                vocabulary::is_filler(word) || word.starts_with('@') && self.is_only_names(word)
            }),
            Weight::Description => vocabulary::restricts_in_description(&self.words),
            Weight::Giving | Weight::Story => vocabulary::restricts_in_story(&self.words),
        }
    }

    /// In "the roads of the kingdom form a tree", any other noun only names the input.
    fn is_plain_statement(&self) -> bool {
        let is_of_whole = |fact: &Fact| match fact {
            Fact::Graph(word) => *word != GraphWord::Directed,
            Fact::Distinct(ids) => ids.len() == 1 || vocabulary::names_whole_rows(&self.words),
            Fact::Total(..) => true,
            _ => false,
        };
        !self.facts.is_empty()
            && self.facts.iter().all(is_of_whole)
            && !vocabulary::has_another_clause(vocabulary::without_last_fillers(&self.words))
            && !vocabulary::restricts_in_description(&self.words)
    }

    fn is_only_names(&self, placeholder: &str) -> bool {
        use Term::{Call, Dots, Length, Tuple, Variable};
        let terms = self.sentence.list(placeholder);
        terms
            .iter()
            .all(|term| matches!(term, Variable(_) | Length(_) | Tuple(_) | Call(..) | Dots))
    }

    fn take_phrases(&mut self) {
        let has_bounds = self.weight.has_bounds();
        let is_story = self.weight == Weight::Story;
        self.take_graph_words();
        self.take_permutation();
        if has_bounds {
            self.take_needed_kind();
            self.take_positive_item();
            self.take_primes();
            self.take_divisors();
            self.take_totals();
            self.take_node_count();
            self.take_needed_letters();
            self.take_unpadded();
        }
        if !is_story {
            self.take_even_length();
            self.take_lengths();
        }
        self.take_alphabet();
        if has_bounds {
            self.take_values();
            self.take_decimals();
            self.take_ranges();
            self.take_signs();
        }
        if !is_story {
            self.take_order();
            self.take_distinct();
        }
    }

    /// The values that the remaining words name, of those that suit. If they name none, it is those
    /// that this sentence or the last one before it has introduced.
    pub fn subjects(&self, suits: &dyn Fn(Id) -> bool) -> Vec<Id> {
        let layout = self.layout;
        let terms = self.sentence.terms_in(&self.words);
        let mut named = Vec::new();
        for reference in terms.flat_map(Term::references) {
            named.extend(self.values_or_items(reference));
        }
        // In "the next line has n integers, each 0 or 1", n only counts.
        if self.weight == Weight::Description
            && layout.fields().any(|field| field.sentence == self.at)
        {
            named.retain(|id| {
                self.is_listed(*id)
                    || self.is_text(*id)
                    || layout.field(*id).is_none_or(|field| field.sentence >= self.at)
            });
        }
        if layout.is_leetcode {
            let is_word = |name: &str| self.sentence.words.contains(&format!(" {name} "));
            named.extend(
                layout
                    .fields()
                    .filter(|field| is_word(&field.name) && field.name.len() > 1)
                    .map(|field| field.id),
            );
        }
        let has_subject = !named.is_empty()
            && (self.weight == Weight::Giving
                || self.weight == Weight::Constraint && self.words.starts_with(" @"));
        let mut subjects = Vec::new();
        for id in named.into_iter().filter(|id| suits(*id)) {
            if !subjects.contains(&id) {
                subjects.push(id);
            }
        }
        if !subjects.is_empty() || has_subject {
            return subjects;
        }
        let mut fields: Vec<_> = layout.fields().filter(|field| suits(field.id)).collect();
        // "Both strings" are those of earlier sentences too, and so are "all the integers".
        let is_of_all = regex!(
            "^ (both |their |the (given )?strings |all (the )?integers |each string )| both "
        );
        let is_meant = |field: &&Field| self.is_text(field.id) || self.is_listed(field.id);
        if is_of_all.is_match(&self.sentence.words) && fields.iter().any(is_meant) {
            return fields.into_iter().filter(is_meant).map(|field| field.id).collect();
        }
        let latest =
            fields.iter().map(|field| field.sentence).filter(|place| *place <= self.at).max();
        fields.retain(|field| latest.is_none_or(|latest| field.sentence == latest));
        fields.iter().map(|field| field.id).collect()
    }

    pub fn texts(&self) -> Vec<Id> {
        self.subjects(&|id| self.is_text(id))
    }

    pub fn is_text(&self, id: Id) -> bool {
        self.seen[id].is_text
    }

    /// The values that a name means here. With a number as its subscript, it means no whole list.
    pub fn values(&self, reference: &Reference) -> Vec<Id> {
        self.names.values(reference, false, self.at)
    }

    pub fn values_or_items(&self, reference: &Reference) -> Vec<Id> {
        self.names.values(reference, true, self.at)
    }

    /// The last of the things that a term may mean here.
    pub fn meaning(&self, term: &Term) -> Option<Term> {
        self.names.resolve(term, self.at).pop()
    }

    pub fn introduces(&self, id: Id) -> bool {
        self.layout.field(id).is_some_and(|field| field.sentence == self.at)
    }

    pub fn is_listed(&self, id: Id) -> bool {
        let Some(list) = self.layout.list_around(id) else { return false };
        let root = self.layout.root.children();
        let is_test = matches!(root, [_, Part::List(tests)]
            if tests.id == list && matches!(tests.item, Part::Block(_)));
        !is_test
    }

    pub fn forget(&mut self, placeholder: &str) {
        self.words = self.words.replace(&format!(" {placeholder} "), " ");
    }
}

/// How much of a sentence is about the input.
#[derive(Clone, Copy, PartialEq)]
pub enum Weight {
    /// Every word is.
    Constraint,
    /// Its formulas are, and some telling words. The rest explains.
    Description,
    /// LeetCode's "You are given a sorted array": only its telling words are.
    Giving,
    /// It may name the kind of a graph or the letters of a string.
    Story,
}

fn is_bound(chain: &Chain) -> bool {
    chain.relations.iter().any(|relation| ![Relation::Equal, Relation::Unequal].contains(relation))
}

impl Weight {
    /// `None` if nothing in it is.
    pub fn of(sentence: &Sentence, is_leetcode: bool) -> Option<Self> {
        let words = &sentence.words;
        let guarantees = regex!(
            "guar[ae]nteed|guarantees? (that|you)|you (may|can) (safely )?assume|保証|保证",
            "|(tests?|cases|inputs?) (is|are|will be) (generated|such|chosen|designed)"
        );
        // What follows from the constraints is no further one.
        let is_idle = regex!(
            "(not|can't) guarantee|constraints (\\w+ ){0,3}guarantee|for (any|all) (possible",
            "|valid) input",
            "|(under|within|at|with|for) (the|these) (\\w+ )?(constraints|limits|limitations)",
            "|can be (shown|proved|proven)|this (question|problem) is the same",
            "|^ please , |read or write| cin |answers will be accepted| infinite |separately|^ ",
            "(it is possible that|note that .* (may|can|might) )",
            "| hacks |no limit|^ (please )?note .*(64|bit|large|might be no)|possible to show",
            "|^ don't forget you |^ you can use the (data|type)|^ you (should|need to) find ",
            "|assume .* (numbered|indexed|play|playing) "
        );
        let explains = regex!("^ (if|otherwise|thus|so|for example|in other words|that is) ");
        let gives = regex!(
            r"^ (you are|you're) (also )?given|^ given |^ there (is|exists) an? .*(tree|graph)"
        );
        let needs_query = regex!("^ there (is|will be) at least one .*(query|operation)");
        // Elsewhere, a story's "you may assume" is about its rules.
        let is_of_story =
            !is_leetcode && sentence.section != Section::Input && words.contains(" assume ");
        let is_guarantee = guarantees.is_match(words) && !is_of_story;
        match sentence.section {
            _ if is_idle.is_match(words) && !sentence.chains().any(is_bound) => None,
            Section::Constraints => Some(Self::Constraint),
            Section::Other if !(is_guarantee && is_leetcode) => None,
            _ if is_guarantee && !is_idle.is_match(words) => Some(Self::Constraint),
            Section::Input if explains.is_match(words) && !sentence.chains().any(is_bound) => {
                Some(Self::Story)
            }
            Section::Input => Some(Self::Description),
            Section::Legend if is_leetcode && gives.is_match(words) => Some(Self::Giving),
            Section::Legend if needs_query.is_match(words) => Some(Self::Constraint),
            Section::Legend => Some(Self::Story),
            _ => None,
        }
    }

    pub fn has_bounds(self) -> bool {
        matches!(self, Self::Constraint | Self::Description)
    }

    /// The parts of a sentence's words that are read one by one, each with its own weight.
    pub fn clauses(self, words: &str) -> Vec<(Self, String)> {
        let padded = |clause: &str| format!(" {} ", clause.trim());
        let line_then_guarantee = regex!(
            r"^(.* line .*?) (?:it is|it's|that are|which are) guaranteed (?:that|to be)(.*)"
        );
        if let Some(found) = line_then_guarantee.captures(words) {
            return vec![(Self::Description, padded(&found[1])), (self, padded(&found[2]))];
        }
        if self != Self::Giving {
            return vec![(self, words.to_owned())];
        }
        let task = regex!(
            " (return|find|determine|check|write|your task|implement|you want|you need) .*",
            "| , (remove|delete|reverse|rotate|merge|sort|count|compute|calculate|construct) .*"
        );
        let given = task.replace(words, " ");
        let parameters = regex!(" (and|,) (an?|another|two|three) ").split(&given);
        parameters.map(|clause| (self, padded(clause))).collect()
    }
}
