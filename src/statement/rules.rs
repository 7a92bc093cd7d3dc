//! How a statement says that an output is judged.
//!
//! Each rule loosens the judging, and a false AC is the worse mistake. So a rule needs a sentence
//! that states it, in a part of the statement that is about the output.

use super::prose::{Operator, Prose, Section, Sentence, Term, regex};
use crate::model::Order;

#[derive(Clone, Debug, PartialEq)]
pub enum Rule {
    Tolerance { bound: f64, is_absolute: bool, is_relative: bool },
    IgnoreCase,
    AnyOrder(Order),
    SeveralAnswers,
    Interactive,
    InputFile(String),
    OutputFile(String),
}

pub struct StatedRule {
    pub rule: Rule,
    /// The words that state it.
    pub sentence: String,
}

/// `answers` are the samples' outputs.
pub fn find(statement: &str, answers: &[&str], is_leetcode: bool) -> Vec<StatedRule> {
    // Any name makes backticks hold formulas.
    let prose = Prose::read(statement, if is_leetcode { &["_"] } else { &[] });
    let has_output_section = prose.section(Section::Output).next().is_some();
    let mut rules: Vec<StatedRule> = Vec::new();
    let mut from_decimals = None;
    for sentence in &prose.sentences {
        let is_about_output = match sentence.section {
            Section::Output => true,
            Section::Legend => {
                !has_output_section
                    || regex!(" (print|output|answers?|solutions?|accepted) |出力")
                        .is_match(&sentence.words)
            }
            Section::Other => regex!("accepted|considered correct|also (a )?(correct|valid)|正解")
                .is_match(&sentence.words),
            Section::Input | Section::Constraints | Section::Interaction => false,
        };
        let mut found = vec![interaction(sentence), file(sentence)];
        if is_about_output {
            if !is_leetcode || answers.iter().any(|answer| answer.contains('.')) {
                found.push(tolerance(sentence));
                from_decimals = from_decimals.or(least_decimals(sentence));
            }
            found.push(letter_case(sentence));
            if sentence.section != Section::Other
                || is_leetcode
                || regex!("also|other|another|も").is_match(&sentence.words)
            {
                found.push(freedom(sentence, answers, is_leetcode));
            }
        }
        for rule in found.into_iter().flatten() {
            if !rules
                .iter()
                .any(|known| std::mem::discriminant(&known.rule) == std::mem::discriminant(&rule))
            {
                rules.push(StatedRule { rule, sentence: sentence.text.clone() });
            }
        }
    }
    // A stated error is what the site checks, however many digits it asks for.
    if !rules.iter().any(|each| matches!(each.rule, Rule::Tolerance { .. })) {
        rules.extend(from_decimals);
    }
    // An example that is "also accepted" only illustrates the order or the error that is allowed.
    let explains_examples = rules.iter().any(|each| !matches!(each.rule, Rule::SeveralAnswers));
    let is_from_example = |stated: &StatedRule| {
        prose.section(Section::Other).any(|(_, sentence)| sentence.text == stated.sentence)
    };
    rules.retain(|each| {
        each.rule != Rule::SeveralAnswers || !(explains_examples && is_from_example(each))
    });
    rules
}

fn interaction(sentence: &Sentence) -> Option<Rule> {
    let says_so = regex!(
        r"(this|it) is an interactive|this (problem|task) is (an )?interactive|インタラクティブ"
    );
    (says_so.is_match(&sentence.words) && sentence.section != Section::Other)
        .then_some(Rule::Interactive)
}

/// Like the header of a page, "input: input.txt", or "read from the file `in.txt`".
fn file(sentence: &Sentence) -> Option<Rule> {
    let named = regex!(
        r"(?i)^(input|output)(?: file)?:? *`?([\w-]+\.(?:txt|in|out))`?$|\b(read|writ",
        r"|print)\w* [^.]{0,40}\bfile [`\x22]?([\w-]+\.(?:txt|in|out))\b"
    );
    let found = named.captures(&sentence.text)?;
    let (verb, name) = found.get(1).zip(found.get(2)).or(found.get(3).zip(found.get(4)))?;
    let is_input = ["input", "read"].contains(&verb.as_str().to_lowercase().as_str());
    Some(if is_input {
        Rule::InputFile(name.as_str().to_owned())
    } else {
        Rule::OutputFile(name.as_str().to_owned())
    })
}

/// More digits than that are right too, so no exact comparison can be meant.
fn least_decimals(sentence: &Sentence) -> Option<StatedRule> {
    let found = regex!(r" at least (@\d+) digits after the decimal ").captures(&sentence.words)?;
    let [Term::Number(digits @ 2..=18)] = sentence.list(&found[1]) else { return None };
    let bound = format!("1e-{digits}").parse().ok()?;
    let rule = Rule::Tolerance { bound, is_absolute: true, is_relative: false };
    Some(StatedRule { rule, sentence: sentence.text.clone() })
}

fn tolerance(sentence: &Sentence) -> Option<Rule> {
    let words = &sentence.words;
    regex!("error|precision|within|differs?|accura|誤差|误差").find(words)?;
    let terms = sentence.terms_in(words).chain(sentence.chains().flat_map(|chain| chain.terms()));
    let bound = terms.filter_map(small_number).next().or_else(|| {
        let power = regex!(r"\b1[eE]-(\d\d?)\b").captures(&sentence.text)?;
        format!("1e-{}", &power[1]).parse().ok()
    })?;
    let is_absolute = regex!("absolute|絶対").is_match(words);
    let is_relative = regex!("relative|相対").is_match(words);
    // "within 10^-5 of the answer" is absolute, as far as the words go.
    Some(Rule::Tolerance { bound, is_absolute: is_absolute || !is_relative, is_relative })
}

fn small_number(term: &Term) -> Option<f64> {
    match term {
        Term::Decimal(number) => (*number > 0.0 && *number <= 0.01).then_some(*number),
        Term::Binary(Operator::Power, sides) => match **sides {
            [Term::Number(10), Term::Number(exponent @ -18..=-2)] => {
                format!("1e{exponent}").parse().ok()
            }
            _ => None,
        },
        _ => None,
    }
}

fn letter_case(sentence: &Sentence) -> Option<Rule> {
    let says_so = regex!(
        r"in (any|arbitrary|either) (letter )?(case|register)|case-? ?insensitive",
        r"|not case-? ?sensitive|(upper|lower)-? ?(case )?or (upper|lower)|any (case",
        r"|capitali[sz]ation)|case of (the )?letters? does(n't| not) matter|大文字と小文字を区別しない"
    );
    let is_of_output =
        regex!("print|output|answer|checker|judge|letter|出力").is_match(&sentence.words);
    // "No answer in any case" is a figure of speech.
    let names_letters =
        regex!("letter|upper|lower|capital|sensitive|register|yes|[@文]|(print|output)")
            .is_match(&sentence.words);
    let is_of_letters = sentence.section == Section::Output && names_letters
        || regex!("(print|output) (each|every|the)").is_match(&sentence.words);
    let forbids = regex!(
        r" (not|never|cannot|can't|don't) (print|output) | (leaving|keeping|preserving) ",
        r"| as (it|they) (is|are|was|were) "
    );
    // In "in either case, print a newline", the case is not a letter's.
    let words = regex!("^ (and |but |so )?in (any|either) case | in either case , ")
        .replace_all(&sentence.words, " ");
    (says_so.is_match(&words) && !forbids.is_match(&words) && is_of_output && is_of_letters)
        .then_some(Rule::IgnoreCase)
}

/// Whether an output may differ from the sample's in its order, or altogether.
fn freedom(sentence: &Sentence, answers: &[&str], is_leetcode: bool) -> Option<Rule> {
    let words = &sentence.words;
    let several = regex!(
        r" (print|output|return|find|give|report|choose to print|submit|provide|construct",
        r"|show)( to print)? (just |only )?(any|either|an arbitrary|arbitrary|whichever)( one)? ",
        r"(of |such |valid |suitable |possible |correct |one |optimal |solution|answer",
        r"|appropriate |way|\w+ (that|which|satisfying|with|such|meeting) |\w+ \w+ (that|which",
        r"|satisfying|with|such) |[,)]|$)",
        r"| (multiple|several|many|more than one|various|different) (\S+ ){0,3}(answers?",
        r"|solutions?|ways|options|variants|outputs|possibilities)\b.* (any|either|one of them) ",
        r"| if there (are|is|exists?) (multiple|several|many|more than one)\b.* (any|either) ",
        r"| any (\S+ ){0,6}(is|are|will be|would be) (also )?(accepted|acceptable|considered ",
        r"(correct|valid)|allowed|judged correct)",
        r"| (print|output) .* and any (\w+ )?(suitable|valid|correct) ",
        r"| any (one )?of them (can|may) be (printed|output|returned)| return the \w+ (to",
        r"|of) any of ",
        r"| (is|are|will be|would be) also (be )?(accepted|acceptable|considered correct|(a )?",
        r"(valid|correct) (answer|output|solution)s?)|(will|would) also be (accepted",
        r"|considered correct)|(other|another) (\w+ )?(accepted|valid|correct) (answer|output",
        r"|solution)",
        r"| (do not|don't|does not|doesn't|not) (have|need|required|necessary) to (minimi[sz]e",
        r"|maximi[sz]e|be (the )?(minimal|minimum|shortest))|no need to minimi",
        r"| print the number of \w+ (that )?you (wish|want|would like) to ",
        r"|どれを出力しても|いずれを出力しても|どれを.*正解|任意一个|任意一种|任一",
    );
    let any_order = regex!(
        r" in (any|an arbitrary|arbitrary) order | order (of [^,]* )?(does not|doesn't) matter ",
        r"| order [^,]*is not important |任意顺序|順番は問わ|順序は問わ"
    );
    let is_about_precision = regex!("error|precision|within|誤差").is_match(words);
    // What is counted, or what the solver may do, is no part of the output.
    let is_about_task =
        regex!(" (number of ways|how many) | (using|by|with|after|performing) any ")
            .is_match(words)
            && !regex!(" (print|output|return) any ").is_match(words);
    if is_about_precision
        || is_about_task
        || letter_case(sentence).is_some()
        || regex!(" not (be )?accepted").is_match(words)
    {
        return None;
    }
    let is_order_of_output = regex!(
        " (print|printed|output|return|returned|answer|result|list|listed|written) |返回|出力"
    )
    .is_match(words)
        || sentence.section == Section::Output;
    let is_other_order = regex!(
        r" not in any order | (applying|performing|processing|removing|making) [^,]*in any order "
    );
    let frees_order = any_order.is_match(words) && !is_other_order.is_match(words);
    if frees_order && is_order_of_output && sentence.section != Section::Other {
        // Outside LeetCode, an output mostly starts with a count, which must stay first.
        return Some(
            if is_leetcode && answers.iter().all(|answer| answer.trim_start().starts_with('[')) {
                Rule::AnyOrder(order_of(sentence))
            } else {
                Rule::SeveralAnswers
            },
        );
    }
    // LeetCode's story may leave a choice within the solution, with one answer all the same.
    let is_of_answer =
        !is_leetcode || regex!("return|answer|accepted|output|返回|答案").is_match(words);
    (several.is_match(words) && is_of_answer).then_some(Rule::SeveralAnswers)
}

/// The items of a set have no order of their own, but those of a path or a permutation do.
fn order_of(sentence: &Sentence) -> Order {
    let are_sets = regex!(
        r"combinations|subsets|triplets|quadruplets|groups|the solution in any|order of the ",
        r"(output and|elements)"
    );
    let has_inner_order = regex!(" each [^,]*(sorted|listed|order)").is_match(&sentence.words);
    if are_sets.is_match(&sentence.words) && !has_inner_order {
        Order::AnyNested
    } else {
        Order::Any
    }
}
