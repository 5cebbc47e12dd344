//! Gathering a file's declarations from its tree.

use resolvent_core::UnitId;
use resolvent_sema::Db;
use resolvent_sema::index::tree;
use resolvent_syntax::ast::{
    self, ExprId, Ident, Item, StatementKind, Tree, TypeKind, UnitParameter,
};
use resolvent_syntax::sections::sections;
use resolvent_syntax::{Dialect, Span};

use super::declarations::{Declaration, Declared, Kind, Record};
use super::headings::{heading, keyword, result};
use crate::text::{on_one_line, text_of, unindented};

pub(crate) fn read(db: &dyn Db, unit: UnitId) -> Declared {
    let (text, tree) = (text_of(db, unit), tree(db, unit));
    let Some(written) = &tree.unit else { return Declared::default() };
    let found = Declared { sections: sections(text, tree), ..Declared::default() };
    let mut reader = Reader { db, unit, text, tree, found };
    reader.header(written);
    written.items.iter().for_each(|item| reader.item(item));
    reader.expressions();

    // The variables of a group each hold a copy of their type.
    let mut found = reader.found;
    found.declarations.sort_by_key(|declaration| declaration.name.span.start);
    found.declarations.dedup_by_key(|declaration| declaration.name.span.start);
    found
}

pub(crate) struct Reader<'db> {
    pub db: &'db dyn Db,
    pub unit: UnitId,
    pub text: &'db str,
    pub tree: &'db Tree,
    pub found: Declared,
}

impl Reader<'_> {
    fn header(&mut self, unit: &ast::Unit) {
        let mut parameters = Vec::new();
        for (index, parameter) in unit.parameters.iter().enumerate() {
            let next = unit.parameters.get(index + 1).map(name_of_parameter);
            let name = name_of_parameter(parameter);
            let scope =
                Span { end: next.map_or(unit.header.end, |next| next.span.start), ..name.span };
            let declaration = match parameter {
                UnitParameter::Type(name) => {
                    plain(*name, Kind::TypeParameter, format!("type {}", name.name))
                }
                UnitParameter::Constant(constant) => {
                    self.variable("evaluates ", constant, Kind::Constant)
                }
                UnitParameter::Definition(definition) => self.definition(definition, scope),
                UnitParameter::Operation(operation) => self.operation(operation, scope),
            };
            parameters.push(declaration.summary.clone());
            self.found.declarations.push(declaration);
        }
        let last = self.found.sections.last().map_or(unit.header, |last| last.span);
        self.found.declarations.push(Declaration {
            extent: unit.header.to(last),
            statement: Some(unindented(self.text, self.found.section_of(0))),
            ..applied(self.tree.dialect, unit.name, Kind::Unit, parameters, String::new())
        });
    }

    fn item(&mut self, item: &Item) {
        let section = |name: Ident| self.found.section_of(name.span.start);
        let whole = |name: Ident, kind, span: Span| Declaration {
            extent: section(name),
            statement: Some(unindented(self.text, span)),
            ..plain(name, kind, name.name.to_string())
        };
        let declaration = match item {
            Item::Definition(definition) => {
                let extent = section(definition.name);
                let statement = Some(unindented(self.text, extent));
                Declaration { extent, statement, ..self.definition(definition, extent) }
            }
            Item::Theorem(theorem) => {
                let claim = self.tree[theorem.statement].span;
                let declaration =
                    whole(theorem.name, Kind::Theorem, section(theorem.name).to(claim));
                if let Some(proof) = &theorem.proof {
                    self.proof(self.unit, theorem.statement, proof, claim.end);
                }
                declaration
            }
            Item::Proof(name, proof) => {
                let declaration = whole(*name, Kind::Theorem, section(*name).to(name.span));
                self.proof_apart(*name, proof);
                declaration
            }
            Item::InductiveType(declared) => {
                let declaration = whole(declared.name, Kind::Type, section(declared.name));
                self.inductive_type(declared, declaration.extent);
                declaration
            }
            Item::Family(family) => {
                let declaration = whole(family.name, Kind::Type, section(family.name));
                self.exemplar(family.exemplar, family.name, declaration.extent);
                declaration
            }
            Item::Type(declared) => {
                let declaration = whole(declared.name, Kind::Type, section(declared.name));
                self.program_type(&declared.ty);
                match declared.exemplar {
                    Some(own) => self.exemplar(own, declared.name, declaration.extent),
                    None => self.exemplar_of(declared.name, declaration.extent),
                }
                let specials = declared.initialization.iter().chain(&declared.finalization);
                specials.for_each(|special| self.special(special));
                declaration
            }
            Item::Facility(facility) => {
                whole(facility.name, Kind::Facility, section(facility.name))
            }
            Item::Operation(main, body) if Some(main.name) == self.tree.unwritten_main() => {
                let end = body.as_ref().map_or(main.name.span, |body| body.end);
                return self.variables(body.as_ref(), main.name.span.to(end));
            }
            Item::Operation(operation, body) => self.procedure(operation, body.as_ref()),
            Item::Procedure(operation, body) => self.procedure(operation, Some(body)),
            Item::AbstractVariable(variable) => self.math_variable(variable, Kind::SharedVariable),
            Item::Variable(variable) => self.variable("Var ", variable, Kind::SharedVariable),
            Item::Initialization(special) | Item::Finalization(special) => {
                return self.special(special);
            }
            _ => return,
        };
        self.found.declarations.push(declaration);
    }

    fn exemplar(&mut self, name: Ident, ty: Ident, scope: Span) {
        let summary = format!("exemplar {}: {}", name.name, ty.name);
        self.local(plain(name, Kind::Parameter, summary), scope);
    }

    fn procedure(&mut self, operation: &ast::Operation, body: Option<&ast::Body>) -> Declaration {
        let extent = self.found.section_of(operation.name.span.start);
        self.variables(body, extent);
        Declaration { extent, ..self.operation(operation, extent) }
    }

    fn special(&mut self, special: &ast::Special) {
        let end = special.body.as_ref().map_or(special.keyword, |body| body.end);
        self.variables(special.body.as_ref(), special.keyword.to(end));
    }

    fn variables(&mut self, body: Option<&ast::Body>, scope: Span) {
        if let Some(body) = body {
            self.locals(&body.variables, scope.end);
            self.block(&body.statements, scope.end);
        }
    }

    fn locals(&mut self, variables: &[ast::Variable], end: u32) {
        for variable in variables {
            let lead = self.tree.dialect.pick("Var ", "variable ");
            let declaration = self.variable(lead, variable, Kind::Variable);
            self.local(declaration, Span { start: variable.name.span.start, end });
        }
    }

    /// The variables of a block that ends at `end`, and of those inside it.
    fn block(&mut self, statements: &[ast::Statement], end: u32) {
        for statement in statements {
            match &statement.kind {
                StatementKind::Variables(variables) => self.locals(variables, end),
                StatementKind::If { then, otherwise, .. } => {
                    let end = statement.span.end;
                    self.block(then, otherwise.first().map_or(end, |first| first.span.start - 1));
                    self.block(otherwise, end);
                }
                StatementKind::While(repeat) => self.block(&repeat.body, statement.span.end),
                _ => {}
            }
        }
    }

    fn operation(&mut self, operation: &ast::Operation, scope: Span) -> Declaration {
        let mut parameters = Vec::new();
        for parameter in &operation.parameters {
            let (mode, ty) = (keyword(parameter.mode), on_one_line(self.text, parameter.ty.span));
            let summary = format!("{mode} {}: {ty}", parameter.name.name);
            parameters.push(summary.clone());
            self.local(plain(parameter.name, Kind::Parameter, summary), scope);
        }
        if operation.result.is_some() {
            self.own_name(operation.name, scope);
        }
        let (dialect, stop) = (self.tree.dialect, self.tree.dialect.pick(";", ""));
        let mut statement = heading(self.text, operation, dialect, "Operation");
        let contract = &operation.contract;
        let clauses = (contract.affects.iter().map(|&(mode, variable)| (keyword(mode), variable)))
            .chain(contract.requires.map(|clause| ("requires".to_owned(), clause)))
            .chain(contract.ensures.map(|clause| ("ensures".to_owned(), clause)));
        for (word, clause) in clauses {
            let clause = format!("{word} {}{stop}", unindented(self.text, self.tree[clause].span));
            statement += &format!("\n{}", textwrap::indent(&clause, "    "));
        }
        let mut declaration =
            applied(self.tree.dialect, operation.name, Kind::Operation, parameters, String::new());
        if operation.parameters.is_empty() {
            declaration.summary += dialect.pick("()", " ()");
        }
        declaration.summary += &result(self.text, operation, dialect);
        Declaration { statement: Some(statement), ..declaration }
    }

    fn definition(&mut self, definition: &ast::Definition, scope: Span) -> Declaration {
        let parameters = self.math_parameters(&definition.parameters, scope);
        self.own_name(definition.name, scope);
        if let ast::DefinitionBody::Inductive(cases) = &definition.body {
            cases.iter().for_each(|&case| self.pattern_variables(case, definition));
        }
        let kind = if self.is_kind(definition.result) { Kind::Type } else { Kind::Definition };
        let result = match definition.body {
            // A math subtype has no result that is written.
            ast::DefinitionBody::Direct(ty)
                if self.tree[definition.result].span == definition.name.span =>
            {
                format!(" is {}", self.written(ty))
            }
            _ => format!(": {}", self.written(definition.result)),
        };
        applied(self.tree.dialect, definition.name, kind, parameters, result)
    }

    fn inductive_type(&mut self, declared: &ast::InductiveType, scope: Span) {
        self.math_parameters(&declared.parameters, scope);
        for ast::Constructor { name, fields } in &declared.constructors {
            let fields: Vec<_> =
                fields.iter().map(|field| self.math_variable(field, Kind::Field)).collect();
            let parameters = fields.iter().map(|field| field.summary.clone()).collect();
            let result = format!(": {}", declared.name.name);
            self.found.declarations.push(applied(
                self.tree.dialect,
                *name,
                Kind::Definition,
                parameters,
                result,
            ));
            self.found.declarations.extend(fields);
        }
    }

    fn math_parameters(&mut self, parameters: &[ast::MathVariable], scope: Span) -> Vec<String> {
        let summary = |parameter| {
            let declaration = self.math_variable(parameter, Kind::Parameter);
            self.local(declaration.clone(), scope);
            declaration.summary
        };
        parameters.iter().map(summary).collect()
    }

    pub fn math_variable(&self, variable: &ast::MathVariable, kind: Kind) -> Declaration {
        let kind = if self.is_kind(variable.ty) { Kind::TypeParameter } else { kind };
        plain(variable.name, kind, format!("{}: {}", variable.name.name, self.written(variable.ty)))
    }

    fn variable(&mut self, lead: &str, variable: &ast::Variable, kind: Kind) -> Declaration {
        self.program_type(&variable.ty);
        let ty = on_one_line(self.text, variable.ty.span);
        plain(variable.name, kind, format!("{lead}{}: {ty}", variable.name.name))
    }

    fn program_type(&mut self, ty: &ast::Type) {
        match &ty.kind {
            TypeKind::Record(fields) => {
                for field in fields {
                    let declaration = self.variable("", field, Kind::Field);
                    self.found.declarations.push(declaration);
                }
                let fields = fields.iter().map(|field| field.name).collect();
                self.found.records.push(Record { fields, is_product: false });
            }
            TypeKind::Array { entry, .. } => self.program_type(entry),
            _ => {}
        }
    }

    pub fn is_kind(&self, ty: ExprId) -> bool {
        resolvent_sema::index::is_kind(self.tree, ty)
    }

    fn written(&self, expr: ExprId) -> String {
        on_one_line(self.text, self.tree[expr].span)
    }
}

pub(crate) fn plain(name: Ident, kind: Kind, summary: String) -> Declaration {
    Declaration { name, kind, extent: name.span, summary, parameters: Vec::new(), statement: None }
}

fn applied(
    dialect: Dialect,
    name: Ident,
    kind: Kind,
    parameters: Vec<String>,
    result: String,
) -> Declaration {
    let separator = if matches!(kind, Kind::Operation | Kind::Unit) { "; " } else { ", " };
    let (open, separator) = dialect.pick(("(", separator), (" (", ", "));
    let summary = match parameters.join(separator) {
        list if list.is_empty() => format!("{}{result}", name.name),
        list => format!("{}{open}{list}){result}", name.name),
    };
    Declaration { parameters, ..plain(name, kind, summary) }
}

fn name_of_parameter(parameter: &UnitParameter) -> Ident {
    match parameter {
        UnitParameter::Type(name) => *name,
        UnitParameter::Constant(constant) => constant.name,
        UnitParameter::Definition(definition) => definition.name,
        UnitParameter::Operation(operation) => operation.name,
    }
}
