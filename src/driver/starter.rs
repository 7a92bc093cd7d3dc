//! The signature that a problem's examples suggest, for a solution to start from.

use super::case::{self, AnswerForm, Argument, Example, statement_of};
use super::choice::Task;
use super::json::Json;
use super::names::{camel_case, is_identifier};
use super::nodes::{self, LIST_NODE, NodeClass};
use super::signature::{CaseForm, INT, LONG, Method, Parameter, Signature, Type};
use crate::model::Problem;
use crate::text::words_of;

const MOST_EXAMPLES: usize = 10;

/// So many of a title's words make the method's name.
const WORDS_IN_NAME: usize = 5;

/// A list of one-letter strings is a list of characters if it is a grid, or has such a name.
const LISTS_OF_CHARACTERS: [&str; 4] = ["s", "chars", "letters", "tasks"];

/// `None` for a problem that is not in LeetCode's form. `known` is from a solution that it has.
pub fn starter_signature(problem: &Problem, known: Option<Signature>) -> Option<Signature> {
    let mut signature = match (signature_of_examples(problem), known) {
        (Some(guessed), Some(known)) => combined(guessed, known),
        (guessed, known) => guessed.or(known)?,
    };
    if signature.case_form == CaseForm::RoundTrip {
        signature.constructor = Some(method("Codec", Vec::new(), Type::Nothing));
    }
    let types = signature.numbered().flat_map(|(_, method)| method.types());
    signature.nodes = types.filter_map(|ty| ty.innermost().node()).collect();
    Some(signature)
}

fn combined(guessed: Signature, mut known: Signature) -> Signature {
    // A solution's other methods are its own business.
    if known.case_form == CaseForm::Design {
        return guessed;
    }
    // Where a language does not tell how wide a number is, the examples say more.
    let is_vague =
        |ty: &Type| matches!(ty.innermost(), Type::Any | Type::AnyInteger | Type::Number);
    if let ([guess], [method]) = (&guessed.methods[..], &mut known.methods[..])
        && method.types().any(is_vague)
    {
        *method = with_widths_of(guess, method.clone());
    }
    known
}

/// `known`, with each type that holds no node taken from `guessed`.
fn with_widths_of(guessed: &Method, mut known: Method) -> Method {
    let refine = |ty: &mut Type, guess: &Type| {
        let is_plain = |ty: &Type| !matches!(ty.innermost(), Type::Node(_) | Type::Nothing);
        if is_plain(ty) && (is_plain(guess) || *ty == Type::Any) {
            *ty = guess.clone();
        }
    };
    refine(&mut known.result, &guessed.result);
    if known.parameters.len() == guessed.parameters.len() {
        for (parameter, guess) in known.parameters.iter_mut().zip(&guessed.parameters) {
            refine(&mut parameter.ty, &guess.ty);
        }
    }
    known
}

fn signature_of_examples(problem: &Problem) -> Option<Signature> {
    let mut examples: Vec<_> = Example::all_of(problem).take(MOST_EXAMPLES).collect();
    examples.first().filter(|first| first.is_from_leetcode() && !first.holds_code())?;
    examples.retain(Example::is_from_leetcode);
    let statement = statement_of(problem);
    let mut signature = match examples[0].class() {
        Some(_) => design(&examples, &statement)?,
        None => Signature {
            constructor: Some(method("Solution", Vec::new(), Type::Nothing)),
            methods: vec![function(problem, &examples, &statement.to_lowercase())],
            ..Signature::default()
        },
    };
    signature.answer_form = examples[0].expected.as_deref().map(AnswerForm::of);
    Some(signature)
}

fn method(name: &str, parameters: Vec<Parameter>, result: Type) -> Method {
    Method { name: name.to_owned(), parameters, result }
}

fn parameter(name: &str, ty: Type) -> Parameter {
    Parameter { name: name.to_owned(), ty, written: String::new(), may_change: false }
}

/// `prose` is the statement in lower case.
fn function(problem: &Problem, examples: &[Example], prose: &str) -> Method {
    let cases: Vec<_> = examples.iter().map(Example::arguments).collect();
    let mut parameters: Vec<Parameter> = Vec::new();
    for (at, Argument { name, .. }) in cases[0].iter().enumerate() {
        let name = name.unwrap_or_default();
        let values: Vec<_> = cases.iter().filter_map(|case| Some(&case.get(at)?.value)).collect();
        let earlier_node = parameters.first().and_then(|first| first.ty.node());
        // It only says where the list's cycle is.
        if name != "pos" || earlier_node != Some(LIST_NODE) {
            parameters.push(parameter(name, type_of_parameter(name, &values, earlier_node, prose)));
        }
    }
    let result = type_of_result(examples, &mut parameters, prose);
    let name = problem.entry.clone().filter(|entry| is_identifier(entry));
    method(&name.unwrap_or_else(|| name_from_title(problem)), parameters, result)
}

fn name_from_title(problem: &Problem) -> String {
    let title = problem.title.as_deref().unwrap_or(&problem.name).replace(['\'', '’'], "");
    let title = title.to_lowercase();
    let words = words_of(&title).filter(|word| is_identifier(word));
    let words = words.filter(|word| !["a", "an", "the"].contains(word)).take(WORDS_IN_NAME);
    // One word alone may be a keyword, or the name of something built in.
    match words.collect::<Vec<_>>() {
        words if words.len() > 1 => camel_case(&words.join("_")),
        _ => "solve".to_owned(),
    }
}

fn type_of_parameter(
    name: &str,
    values: &[&Json],
    earlier_node: Option<NodeClass>,
    prose: &str,
) -> Type {
    let ty = type_of(values);
    let named_like = nodes::class_by_name(name);
    let speaks_of_nodes = prose.is_empty() || prose.contains("tree") || prose.contains("linked");
    match (&ty, named_like) {
        (Type::List(item), Some(class)) if **item == INT && speaks_of_nodes => Type::Node(class),
        (_, Some(class)) if ty == INT && earlier_node == Some(class) => Type::Node(class),
        _ if name == "lists" && ty == INT.in_lists(2) && prose.contains("linked") => {
            Type::Node(LIST_NODE).in_lists(1)
        }
        _ if ty == Type::Text.in_lists(2) && values.iter().all(|value| has_letters(value)) => {
            Type::Char.in_lists(2)
        }
        (Type::List(item), _)
            if **item == Type::Text
                && LISTS_OF_CHARACTERS.contains(&name)
                && values.iter().all(|value| has_letters(value)) =>
        {
            Type::Char.in_lists(1)
        }
        _ => ty,
    }
}

/// Marks the parameter that holds the answer, if one does.
fn type_of_result(examples: &[Example], parameters: &mut [Parameter], prose: &str) -> Type {
    let texts: Vec<_> = examples.iter().filter_map(|example| example.expected.as_deref()).collect();
    let answers: Vec<_> = texts.iter().filter_map(|text| Json::parse(text)).collect();
    let ty = type_of(&answers.iter().collect::<Vec<_>>());
    let has_prefix = texts.iter().any(|text| AnswerForm::of(text) == AnswerForm::Prefix);
    let Some(first) = parameters.first_mut() else { return ty };
    let is_list = matches!(ty, Type::List(_));
    if has_prefix || is_list && matches!(first.ty, Type::List(_)) && Task::is_likely_in_place(prose)
    {
        first.may_change = true;
        return if has_prefix { INT } else { Type::Nothing };
    }

    let Some(class) = first.ty.innermost().node() else { return ty };
    let has_null = answers
        .iter()
        .any(|answer| answer.items().is_some_and(|items| items.iter().any(Json::is_null)));
    let says_root =
        ["return its root", "return the root"].iter().any(|words| prose.contains(words));
    let takes_node_by_value = parameters.len() > 1
        && parameters[1].ty.node().is_some()
        && examples[0].arguments()[1].value.items().is_none();
    let is_structure = ty == INT.in_lists(1) && (class == LIST_NODE || has_null || says_root);
    let is_in_words = answers.len() < texts.len();
    if is_structure || is_in_words || takes_node_by_value { Type::Node(class) } else { ty }
}

/// The narrowest type that holds all the values.
fn type_of(values: &[&Json]) -> Type {
    let items: Vec<_> = values.iter().filter_map(|value| value.items()).flatten().collect();
    let any = |test: fn(&Json) -> bool| values.iter().any(|value| !value.is_null() && test(value));
    if any(|value| value.items().is_some()) {
        type_of(&items).in_lists(1)
    } else if any(|value| matches!(value, Json::Word("true" | "false"))) {
        Type::Bool
    } else if any(|value| value.number::<f64>().is_none()) {
        Type::Text
    } else if any(|value| value.number::<i64>().is_none()) {
        Type::Float
    } else if any(|value| value.number::<i32>().is_none()) {
        LONG
    } else {
        INT
    }
}

fn has_letters(value: &Json) -> bool {
    match value {
        Json::Text(text) => text.len() == 1,
        _ => value.items().is_some_and(|items| items.iter().all(has_letters)),
    }
}

/// All that the examples show of one method.
struct Uses<'a> {
    name: &'a str,
    arguments: Vec<&'a [Json<'a>]>,
    answers: Vec<&'a Json<'a>>,
}

fn design(examples: &[Example], statement: &str) -> Option<Signature> {
    let cases: Vec<_> = examples.iter().map(Example::arguments).collect();
    let expected: Vec<_> =
        examples.iter().map(|example| Json::parse(example.expected.as_deref()?)).collect();
    let mut all_uses: Vec<Uses> = Vec::new();
    for (case, expected) in cases.iter().zip(&expected) {
        let answers = expected.as_ref().and_then(Json::items).unwrap_or_default();
        for (at, call) in case::calls(case).unwrap_or_default().into_iter().enumerate() {
            if !all_uses.iter().any(|uses| uses.name == call.name) {
                all_uses.push(Uses { name: call.name, arguments: Vec::new(), answers: Vec::new() });
            }
            let uses = all_uses.iter_mut().find(|uses| uses.name == call.name)?;
            uses.arguments.push(&call.arguments[..call.count()]);
            uses.answers.extend(answers.get(at).filter(|answer| !answer.is_null()));
        }
    }
    all_uses.retain(|uses| is_identifier(uses.name));
    let mut methods = all_uses.iter().map(|uses| method_of(uses, statement));
    let constructor = methods.next();
    Some(Signature {
        case_form: CaseForm::Design,
        constructor,
        methods: methods.collect(),
        ..Signature::default()
    })
}

fn method_of(uses: &Uses, statement: &str) -> Method {
    let count = uses.arguments[0].len();
    let declared = declared_names(uses.name, count, statement);
    let mut parameters = Vec::new();
    for at in 0..count {
        let name = declared.as_ref().map_or(format!("arg{}", at + 1), |names| names[at].to_owned());
        let values: Vec<_> = uses.arguments.iter().filter_map(|values| values.get(at)).collect();
        parameters.push(parameter(&name, type_of_parameter(&name, &values, None, "")));
    }
    let result = if uses.answers.is_empty() { Type::Nothing } else { type_of(&uses.answers) };
    method(uses.name, parameters, result)
}

/// A statement declares each method as Java would: `int get(int key)`.
fn declared_names<'a>(method: &str, count: usize, statement: &'a str) -> Option<Vec<&'a str>> {
    let opening = format!("{method}(");
    statement.split(&opening).skip(1).find_map(|after| {
        let parameters = after.split_once(')')?.0.split(',');
        let names = parameters.map(|text| words_of(text).last().filter(|name| is_identifier(name)));
        names.collect::<Option<Vec<_>>>().filter(|names| names.len() == count)
    })
}
