//! One change to a text. Most put a piece where one of its class stood, so that the result parses.

use fastrand::Rng;
use resolvent_syntax::Dialect;

use crate::pieces::{Class, Piece, Pieces};

/// What may stand for a piece, parted by ` ¦ `. `@` is the piece, `$` a name and `%` an expression
/// from nearby.
fn patterns(class: Class) -> &'static str {
    match class {
        Class::Type => {
            "Integer ¦ Boolean ¦ Character ¦ Char_Str ¦ Input_Stream ¦ Output_Stream ¦ Z ¦ N ¦ B ¦ SSet ¦ \
             Str(@) ¦ Set(@) ¦ Powerset(@) ¦ Multiset(@) ¦ @ * @ ¦ Z -> @ ¦ @ -> B ¦ Array 1..% of @ ¦ \
             Record F: @; end ¦ Record F: @; Aux_Var G: Z; end ¦ Cart_Prod F: @; end ¦ $.@ ¦ \
             string of @ ¦ finite set of @ ¦ (f: @) ¦ UnboundedIntegerFacility.Integer"
        }
        Class::Mode => {
            "updates ¦ replaces ¦ alters ¦ clears ¦ restores ¦ preserves ¦ evaluates ¦ @ Aux_Var"
        }
        Class::Literal => {
            "0 ¦ 1 ¦ -1 ¦ 64 ¦ 4294967296 ¦ 9223372036854775807 ¦ (-9223372036854775807 - 1) ¦ \
             18446744073709551616 ¦ \"\" ¦ \"é\" ¦ 'é' ¦ \"a text too long to be held in place\" ¦ $"
        }
        Class::Operator => {
            "+ ¦ - ¦ * ¦ / ¦ mod ¦ rem ¦ ** ¦ = ¦ /= ¦ < ¦ <= ¦ and ¦ or ¦ implies ¦ o ¦ union ¦ is_in ¦ ->"
        }
        Class::Name | Class::Callee | Class::Expression => {
            "#@ ¦ |@| ¦ ||@|| ¦ <@> ¦ {@} ¦ {} ¦ <> ¦ (@, %) ¦ (-@) ¦ (not @) ¦ @(%) ¦ @[%] ¦ @.$ ¦ $.@ ¦ \
             $::@ ¦ Conc.@ ¦ $(@) ¦ @() ¦ (@ + %) ¦ (@ and %) ¦ (@ = @) ¦ Replica(@) ¦ $.Is_Initial(@) ¦ \
             (if % = % then @ else @) ¦ {{@ if $ = $; % otherwise;}} ¦ (lambda ($: Z).(@)) ¦ \
             (lambda (q: Z).(@))(0) ¦ (For all $: Z, @) ¦ (There exists unique q: N, @) ¦ {$: Z | @} ¦ \
             (Sum q: Z where 0 <= q <= %, @) ¦ is_initial(@) ¦ @ which_entails %"
        }
        Class::Statement => {
            "Aux_Code @ end; ¦ Remember; @ ¦ If % then @ else @ end; ¦ If True() then @ end; ¦ \
             While False() decreasing 0; do @ end; ¦ While $ /= $ changing $; decreasing %; do @ end; ¦ \
             @ $ :=: $; ¦ @ % :=: %; ¦ @ $ := %; ¦ @ % := %; ¦ @ Clear($); ¦ @ Write_Line(%); ¦ \
             Confirm % = %; @ ¦ Presume %; @ ¦ Aux_Code % := %; end; @ ¦ \
             if true then variable v: Integer @ end if ¦ loop maintains $ = #$ decreases 0 while false do @ end loop ¦ \
             @ $ :=: $ ¦ @ $ := % ¦ @ Clear (%) ¦ confirm % = % @"
        }
        Class::Line(_) | Class::Other(_) => {
            "@ Aux_Var $: Z; ¦ @ Aux_Var Ghost: Str($); ¦ @ Var $: $; ¦ @ owns %; ¦ affects $; @ ¦ \
             @ requires %; ¦ @ decreasing %; ¦ @ changing $; ¦ Recursive @ ¦ local @ ¦ @ uses $; ¦ @, @ ¦ @; @ ¦ \
             @ finalization % := %; end; ¦ @ Definition $: Z = %; ¦ @ Type $ = $;"
        }
        Class::Token => {
            "( ¦ ) ¦ ; ¦ {{ ¦ | ¦ \" ¦ ' ¦ (* ¦ é ¦ ≤ ¦ \0 ¦ \r ¦ @ -- a comment\n ¦ (* a\ncomment *) @"
        }
    }
}

pub fn mutate(parent: &Pieces, donor: &Pieces, random: &mut Rng) -> String {
    let may_not_parse = random.u8(..4) == 0;
    let attempts = std::iter::repeat_with(|| try_mutation(parent, donor, random));
    let is_wanted = |text: &String| {
        *text != parent.text && (may_not_parse || resolvent_syntax::parse(text).errors.is_empty())
    };
    attempts.take(20).flatten().find(is_wanted).unwrap_or_default()
}

fn try_mutation(parent: &Pieces, donor: &Pieces, random: &mut Rng) -> Option<String> {
    let wanted = random.u8(..16);
    let place = random.choice(parent.all(|class| match class {
        Class::Name => wanted < 2,
        Class::Expression => (2..5).contains(&wanted),
        Class::Statement => (5..7).contains(&wanted),
        Class::Line(_) => (7..9).contains(&wanted),
        Class::Type => wanted == 9,
        Class::Callee => wanted == 10,
        Class::Mode => wanted == 11,
        Class::Literal => wanted == 12,
        Class::Operator => wanted == 13,
        Class::Other(_) => wanted == 14,
        Class::Token => wanted == 15,
    }))?;
    let own = parent.text_of(place);
    let is_line = matches!(place.class, Class::Statement | Class::Line(_));
    let is_word = matches!(place.class, Class::Name | Class::Callee | Class::Type | Class::Mode);
    let new = match random.u8(..16) {
        0..6 => fill(
            random.choice(Vec::from_iter(patterns(place.class).split(" ¦ ")))?,
            parent,
            place,
            random,
        )?,
        6..8 => donor.text_of(random.choice(donor.all(|class| class == place.class))?).to_owned(),
        8..10 if is_line || place.class == Class::Token => String::new(),
        10 if place.class == Class::Token => {
            random.choice(Dialect::Clemson.keywords())?.1.to_owned()
        }
        11 if place.class == Class::Token => {
            return Some(parent.text[..place.bytes.start].to_owned());
        }
        11 if is_line => {
            let lines = parent.all(|class| matches!(class, Class::Statement | Class::Line(_)));
            parent.text_of(random.choice(lines)?).to_owned()
        }
        _ => parent.text_of(parent.near(place, place.class, random)?).to_owned(),
    };
    let new =
        if is_line && !new.contains(own) && random.bool() { format!("{new}\n{own}") } else { new };
    let mut places = vec![place];
    if is_word && random.u8(..4) == 0 {
        places = parent.all(|class| class == place.class);
        places.retain(|piece| parent.text_of(piece) == own);
    }
    let mut text = parent.text.clone();
    places.iter().rev().for_each(|piece| text.replace_range(piece.bytes.clone(), &new));
    Some(text)
}

fn fill(pattern: &str, parent: &Pieces, place: &Piece, random: &mut Rng) -> Option<String> {
    let mut text = String::new();
    for mark in pattern.chars() {
        match mark {
            '@' => text += parent.text_of(place),
            '$' => text += parent.text_of(parent.near(place, Class::Name, random)?),
            '%' => text += parent.text_of(parent.near(place, Class::Expression, random)?),
            _ => text.push(mark),
        }
    }
    Some(text)
}
