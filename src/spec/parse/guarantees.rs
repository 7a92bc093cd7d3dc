//! The words after a list that promise something of its items together.

use super::lexer::Token;
use super::parser::{Parsed, Parser};
use crate::spec::expression::{Expr, Measure, Op};
use crate::spec::syntax::{
    Demand, Guarantee, Interval, Letters, List, NameKind, NeededLetter, Node, Notation, Numbers,
    Shape, SortOrder, Square,
};

const FOREIGN_LETTER: &str = "these must be letters of the string's own alphabet";

impl Parser<'_> {
    /// Takes what follows `word`, which was just taken, and adds it to the list's guarantee.
    pub fn guarantee(&mut self, word: &str, list: &mut List) -> Parsed<()> {
        let start = self.at - 1;
        let mut guarantee = match (list.guarantee.take(), self.blank_guarantee(word, list)?) {
            (None, blank) => blank,
            (Some(old), blank)
                if std::mem::discriminant(&old) == std::mem::discriminant(&blank) =>
            {
                old
            }
            (Some(old), _) => {
                let message = format!("`{word}` does not go with {}; drop one", words_of(&old));
                return Err(self.error_since(start, message));
            }
        };
        match &mut guarantee {
            Guarantee::Letters(letters) => self.letters_word(word, letters, list)?,
            Guarantee::Numbers(numbers) => self.numbers_word(word, numbers, list)?,
            Guarantee::Square(square) if word == "symmetric" => square.is_symmetric = true,
            Guarantee::Square(square) => square.diagonal = Some(self.diagonal(&mut list.item)?),
            _ => {}
        }
        list.guarantee = Some(guarantee);
        Ok(())
    }

    /// The kind of guarantee that the word gives such a list.
    fn blank_guarantee(&self, word: &str, list: &List) -> Parsed<Guarantee> {
        let has_letters = !list.innermost_alphabet().is_empty();
        let has_integers = list.index.is_none() && list.item.is_integer();
        let is_square = list.is_rectangular
            && list.length.is_exact()
            && list.item.size_interval() == Some(&list.length);
        let follows = match word {
            "balanced" if list.is_string && list.alphabet().len().is_multiple_of(2) => {
                return Ok(Guarantee::Balanced);
            }
            "balanced" => "a string whose alphabet is pairs of opener and closer, like \"()[]\"",
            "diagonal" | "symmetric" if is_square => {
                return Ok(Guarantee::Square(Square::default()));
            }
            "diagonal" | "symmetric" => "a square, as in matrix(n, n, 1..=9) or grid(n, n, \"01\")",
            "once" | "containing" if has_letters => {
                return Ok(Guarantee::Letters(Letters::default()));
            }
            "starting" | "ending" if has_letters && (list.is_string || list.is_rectangular) => {
                return Ok(Guarantee::Letters(Letters::default()));
            }
            "once" => "a string or a grid",
            _ if has_integers => return Ok(Guarantee::Numbers(Numbers::default())),
            "outside" => "an array of integers that all have one range",
            _ => "a string, a grid, or an array of integers that all have one range",
        };
        Err(self.error_since(self.at - 1, format!("`{word}` follows {follows}")))
    }

    fn letters_word(&mut self, word: &str, wanted: &mut Letters, list: &List) -> Parsed<()> {
        let letters = match (word, self.peek(0)) {
            ("starting" | "ending", _) => self.alphabet_ahead(&format!("{word} \"1-9\""))?,
            (_, Token::Text(text)) => text.chars().collect(),
            _ => return Err(self.expected(&format!("letters in quotes, as in {word} \"SG\""))),
        };
        let alphabet = list.innermost_alphabet();
        let position = |letter| Some(alphabet.iter().position(|known| known == letter)? as i64);
        let positions: Option<Vec<_>> = letters.iter().map(position).collect();
        let positions = positions.ok_or_else(|| self.error_here(FOREIGN_LETTER))?;
        self.at += 1;
        match word {
            "starting" => wanted.first = Some(positions),
            "ending" => wanted.last = Some(positions),
            _ => {
                for letter in positions {
                    wanted.needed.retain(|needed| needed.letter != letter);
                    wanted.needed.push(NeededLetter { letter, is_only_once: word == "once" });
                }
            }
        }
        Ok(())
    }

    fn numbers_word(&mut self, word: &str, wanted: &mut Numbers, list: &List) -> Parsed<()> {
        let start = self.at;
        if let (Token::Name(name), "outside") = (self.peek(0), word)
            && !matches!(self.peek(1), Token::Mark("[" | "("))
        {
            let slot = self.slot_of(name)?;
            match self.names[slot].kind {
                NameKind::Integer => {}
                NameKind::IntegerList => {
                    self.at += 1;
                    wanted.outside.arrays.push(slot);
                    return Ok(());
                }
                _ => return Err(self.expected("an integer, or an array of integers")),
            }
        }
        let value = self.expression()?;
        if let Some(Interval { low, high }) =
            list.item.size_interval().filter(|_| word != "outside")
        {
            self.require_at_most(low, &value, start, "this is below the items' range")?;
            self.require_at_most(&value, high, start, "this is above the items' range")?;
        }
        match word {
            "starting" => wanted.first = Some(value),
            "ending" => wanted.last = Some(value),
            "containing" => wanted.needed.push(value),
            _ => wanted.outside.numbers.push(value),
        }
        Ok(())
    }

    /// A letter that the grid lacks joins its alphabet, beyond the positions that cells may have.
    fn diagonal(&mut self, row: &mut Node) -> Parsed<Expr> {
        let cell = match &mut row.shape {
            Shape::List(row) => &mut row.item.shape,
            other => other,
        };
        match cell {
            Shape::Number(_, Notation::Letter(alphabet)) => {
                let example = "diagonal \"-\"";
                let letter = match self.alphabet_ahead(example)?[..] {
                    [letter] if letter != ' ' || alphabet.contains(&letter) => letter,
                    _ => return Err(self.expected(&format!("one letter, as in {example}"))),
                };
                self.at += 1;
                let position = alphabet.iter().take_while(|known| **known != letter).count();
                if position == alphabet.len() {
                    alphabet.push(letter);
                }
                Ok(Expr::Number(position as i128))
            }
            Shape::Number(_, Notation::Decimals(decimals)) => self.real_end(*decimals),
            Shape::Number(..) => self.expression(),
            Shape::Choice(options) if options.iter().all(Node::is_integer) => self.expression(),
            _ => Err(self.error_since(self.at - 1, "`diagonal` needs cells of numbers, or a grid")),
        }
    }

    /// Once all of a list's words are known, refuses those that clash and steers by the others.
    pub fn settle_guarantee(&mut self, list: &List, is_narrowed: bool) -> Parsed<()> {
        let start = self.at - 1;
        match &list.guarantee {
            None => Ok(()),
            Some(Guarantee::Numbers(wanted)) => {
                self.steer_by_room(wanted, list);
                self.steer_by_ends(wanted, list, start)
            }
            Some(other) if is_narrowed || list.is_distinct || list.order.is_some() => {
                let others = if is_narrowed { "`first`" } else { "`distinct` or an order" };
                let message = format!("{} cannot go with {others} here", words_of(other));
                Err(self.error_since(start, message))
            }
            Some(Guarantee::Balanced) if list.length.is_exact() => {
                self.require_even(&list.length.low, start)
            }
            Some(_) => Ok(()),
        }
    }

    fn require_even(&mut self, length: &Expr, start: usize) -> Parsed<()> {
        if length.constant().is_some_and(|length| length % 2 != 0) {
            return Err(self.error_since(start, "only an even length can be balanced"));
        }
        let Some(slot) = length.last_slot() else { return Ok(()) };
        let name = &mut self.names[slot];
        name.even_lengths.push(length.clone());
        // A `sum` line must keep this much for each later test.
        if let Some(interval) = &mut name.interval
            && let (Expr::Name(_, Measure::Size), Expr::Number(low)) = (length, &mut interval.low)
        {
            *low += *low & 1;
        }
        Ok(())
    }

    fn steer_by_ends(&mut self, wanted: &Numbers, list: &List, start: usize) -> Parsed<()> {
        const TOO_SHORT: &str = "the array is too short to have these items";
        let (Some(first), Some(last)) = (wanted.first.clone(), wanted.last.clone()) else {
            let has_item = wanted.first.is_some() || wanted.last.is_some();
            let least = i128::from(has_item || !wanted.needed.is_empty());
            return self.require_at_most(&least.into(), &list.length.high, start, TOO_SHORT);
        };
        let least = first.clone().with(Op::Unequal, last.clone()).with(Op::Add, 1);
        self.require_at_most(&least, &list.length.high, start, TOO_SHORT)?;
        let span = match list.order {
            Some(SortOrder::Ascending) => Interval { low: first, high: last },
            Some(SortOrder::Descending) => Interval { low: last, high: first },
            None => return Ok(()),
        };
        let values = if list.is_distinct { list.length.low.clone() } else { 1.into() };
        let complaint = "the items cannot go in order from that start to that end";
        self.require_at_most(&values, &span.count(), start, complaint)
    }

    /// Has the earlier arrays leave enough values for a list that keeps outside them.
    fn steer_by_room(&mut self, wanted: &Numbers, list: &List) {
        let Some(own) = list.demand() else { return };
        let mut taken = own.count.clone();
        for &slot in &wanted.outside.arrays {
            let earlier = &mut self.names[slot];
            earlier.outsiders.push(own.clone());
            if let Some(Demand { values, count }) = &earlier.demand
                && *values == own.values
            {
                taken = taken.with(Op::Add, count.clone());
            }
        }
        for number in &wanted.outside.numbers {
            let is_high_enough = own.values.low.clone().with(Op::AtMost, number.clone());
            let is_low_enough = number.clone().with(Op::AtMost, own.values.high.clone());
            taken = taken.with(Op::Add, is_high_enough.with(Op::And, is_low_enough));
        }
        self.steer_by(&taken.with(Op::AtMost, own.values.count()));

        // A length that comes after an array can go by what that has really left.
        let Some(slot) = own.count.last_slot() else { return };
        let is_earlier = |expr: &Expr| expr.last_slot() < Some(slot);
        let mut earlier = wanted.outside.clone();
        earlier.arrays.retain(|array| *array < slot);
        earlier.numbers.retain(is_earlier);
        if !earlier.arrays.is_empty() && is_earlier(&own.values.low) && is_earlier(&own.values.high)
        {
            self.names[slot].counted_outsiders.push((own, earlier));
        }
    }
}

fn words_of(guarantee: &Guarantee) -> &'static str {
    match guarantee {
        Guarantee::Letters(_) => "`starting`, `ending`, `once` or `containing`",
        Guarantee::Numbers(_) => "`starting`, `ending`, `containing` or `outside`",
        Guarantee::Square(_) => "`diagonal` or `symmetric`",
        Guarantee::Balanced => "`balanced`",
        Guarantee::DistinctNodes | Guarantee::SearchTree => "`distinct` or `search`",
    }
}
