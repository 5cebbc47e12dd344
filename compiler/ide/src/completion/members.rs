//! The fields that can follow a path such as `S.Cells[I].`, which does not parse yet.

use resolvent_core::{Item, ItemId, ItemKind, MathType, Name, Program, Type, UnitId, Variable};
use resolvent_sema::index::name_of;
use resolvent_sema::{Db, Semantics};
use resolvent_syntax::concrete::{Kind as Token, Tokens};

use super::Completion;
use crate::names::declarations::{Kind, declared};
use crate::names::occurrences::{index, nameable};

/// `None` if the path that ends at the token `dot` does not start with a variable.
pub(super) fn fields_before(
    db: &dyn Db,
    unit: UnitId,
    tokens: &Tokens,
    dot: usize,
) -> Option<Vec<Completion>> {
    let semantics = Semantics(db);
    let program = semantics.program();
    let mut path = path_before(tokens, dot)?;
    let is_abstract =
        path.pop_if(|root| root.is_some_and(|name| matches!(&*name, "Conc" | "conc"))).is_some();
    let (user, mut ty) = variable(db, unit, path.pop()??, tokens.span(dot).start)?;
    if is_abstract {
        let representation = match ty {
            MathType::Program(Type::Represented(representation)) => representation,
            _ => user.with_kind(ItemKind::Representation),
        };
        let families = program.unit(program.realized_concept(unit)?).items_of(ItemKind::Model);
        let mut models = families.filter(|model| model.name == representation.name);
        if let Some(Item::Model(model)) = models.next().and_then(|model| program.item(model)) {
            ty = model.clone();
        }
    }
    while let Some(step) = path.pop() {
        ty = match (step, shape(program, ty)) {
            (None, MathType::Function(_, result)) => (*result).clone(),
            (Some(name), ty) => fields(program, ty).into_iter().find(|field| field.0 == name)?.1,
            _ => return None,
        };
    }
    let completion = |(name, ty): (Name, MathType)| Completion {
        name: name.to_string(),
        kind: Some(Kind::Field),
        detail: match ty {
            MathType::Program(ty) => Some(format!("{name}: {}", program.type_name(&ty))),
            _ => None,
        },
        statement: None,
    };
    Some(fields(program, shape(program, ty)).into_iter().map(completion).collect())
}

/// The steps of the path, last first: a name, or `None` for an index or arguments.
fn path_before(tokens: &Tokens, mut end: usize) -> Option<Vec<Option<Name>>> {
    let (mut path, mut depth) = (Vec::new(), 0);
    loop {
        end = end.checked_sub(1)?;
        match tokens.kind(end) {
            Token::CloseBracket | Token::CloseParen => depth += 1,
            Token::OpenBracket | Token::OpenParen if depth > 0 => {
                depth -= 1;
                path.extend((depth == 0).then_some(None));
            }
            _ if depth > 0 => {}
            kind if kind.is_name() => {
                path.push(Some(Name::from(tokens.text(end))));
                if tokens.kind(end.wrapping_sub(1)) != Token::Dot {
                    return Some(path);
                }
                end -= 1;
            }
            _ => return None,
        }
    }
}

/// The type of the variable `name` at `offset`, and the item that has or is the variable.
fn variable(db: &dyn Db, unit: UnitId, name: Name, offset: u32) -> Option<(ItemId, MathType)> {
    let declared = declared(db, unit);
    let section = |offset| declared.section_of(offset);
    let local = index(db, unit).uses.variables.iter().find(|(item, variable, _)| {
        let is_here = || name_of(db, *item).is_some_and(|at| section(at.start) == section(offset));
        *variable == name && is_here()
    });
    local.map(|(item, _, ty)| (*item, ty.clone())).or_else(|| {
        let item = nameable(db, unit, None).into_iter().find(|found| found.item.name == name)?.item;
        match Semantics(db).item(item)? {
            Item::Variable(Variable::Abstract(ty)) => Some((item, ty.clone())),
            Item::Variable(Variable::Concrete(own)) => {
                Some((item, MathType::Program(own.ty.clone())))
            }
            _ => None,
        }
    })
}

fn shape(program: &dyn Program, ty: MathType) -> MathType {
    match &ty {
        MathType::Program(inner) if let Some(model) = program.model_of(inner) => {
            shape(program, model)
        }
        _ => ty,
    }
}

fn fields(program: &dyn Program, shape: MathType) -> Vec<(Name, MathType)> {
    match shape {
        MathType::Record(fields) => fields.to_vec(),
        MathType::Inductive(id, arguments)
            if let Some(Item::Constructors(all)) = program.item(id) =>
        {
            let fields = all.iter().flat_map(|constructor| &constructor.fields);
            fields.map(|(name, ty)| (*name, ty.instantiate(&arguments))).collect()
        }
        _ => Vec::new(),
    }
}
