//! What a driver calls, in no language's terms.

use super::calls::AnswerForm;
use super::names::camel_case;
use super::nodes::NodeClass;
use super::types::Type;

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub kind: Kind,
    /// It is named after its class. Functions outside any class have none.
    pub constructor: Option<Method>,
    /// A request names the first of them by 1, and the constructor by 0.
    pub methods: Vec<Method>,
    /// The site's types that the source uses.
    pub nodes: Vec<NodeClass>,
    /// Those of `nodes` that the source does not define.
    pub supplied: Vec<NodeClass>,
    /// How the problem's example writes its answer, for a case that has none.
    pub usual_form: Option<AnswerForm>,
    pub doubt: Option<Doubt>,
}

/// Why an untyped method's answer may be wrong on the site, though it reads as the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// It returns nothing, and is only guessed to work in place.
    InPlace,
    /// It takes nodes, so a plain list may stand where nodes are wanted.
    PlainList,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Kind {
    /// A case is the arguments of the one method.
    #[default]
    Function,
    /// A case is a list of calls.
    Design,
    /// The first method makes a string of the case, and the second must make the case of that.
    RoundTrip,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
    /// The type in the source's language, with no alias in it.
    pub written: String,
    /// Whether the caller sees what the method does to it.
    pub may_change: bool,
}

impl Signature {
    pub fn class(&self) -> Option<&str> {
        self.constructor.as_ref().map(|constructor| constructor.name.as_str())
    }

    /// The constructor, unless the class only holds a function.
    pub fn stateful_constructor(&self) -> Option<&Method> {
        self.constructor.as_ref().filter(|_| self.kind != Kind::Function)
    }

    /// Whether a parameter or a result holds nodes of this class.
    pub fn passes(&self, class: NodeClass) -> bool {
        let mut types = self.numbered().flat_map(|(_, method)| method.types());
        types.any(|ty| ty.innermost().node() == Some(class))
    }

    /// The constructor and the methods, each with its number in a request.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Method)> {
        (0..).zip(&self.constructor).chain((1..).zip(&self.methods))
    }
}

impl Method {
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|parameter| &parameter.ty).chain([&self.result])
    }

    pub fn camel_name(&self) -> String {
        camel_case(&self.name)
    }

    /// Each parameter as `spell` has it, with commas between.
    pub fn list(&self, spell: impl Fn(&Parameter) -> String) -> String {
        self.parameters.iter().map(spell).collect::<Vec<_>>().join(", ")
    }
}
