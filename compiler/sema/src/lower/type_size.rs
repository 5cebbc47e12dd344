//! The limits on types. Names let a short text stand for a huge one, which later stages would walk.

use resolvent_core::*;
use resolvent_syntax::Span;

use super::{Lower, Lowering};
use crate::diagnostic::Code;
use crate::math::resolved;

/// How many types one type may be made of, once all its names are written out.
const MAX_PARTS: usize = 100_000;

/// How deep they may then lie.
const MAX_DEPTH: usize = 1_000;

impl Lowering<'_> {
    pub fn check_size(&mut self, ty: &MathType, span: Span) -> Lower<()> {
        self.check_inferred_size(ty, &[], span)
    }

    /// Of `ty` as it would be with the `solutions` put in.
    pub fn check_inferred_size(
        &mut self,
        ty: &MathType,
        solutions: &[Option<MathType>],
        span: Span,
    ) -> Lower<()> {
        let (mut level, mut size) = (vec![ty.clone()], 1);
        for _ in 0..=MAX_DEPTH {
            for part in std::mem::take(&mut level) {
                self.add_parts(resolved(&part, solutions), &mut level)?;
                if size + level.len() > MAX_PARTS {
                    let message =
                        format!("written out in full, this type has more than {MAX_PARTS} parts");
                    return Err(self.error(Code::PastLimit, span, message));
                }
            }
            if level.is_empty() {
                return Ok(());
            }
            size += level.len();
        }
        let message = format!("written out in full, this type is nested over {MAX_DEPTH} deep");
        Err(self.error(Code::PastLimit, span, message))
    }

    fn add_parts(&mut self, whole: &MathType, parts: &mut Vec<MathType>) -> Lower<()> {
        match whole {
            MathType::Program(Type::Scalar(_)) => {}
            MathType::Program(ty @ Type::Family(family)) => {
                let given = family
                    .facility
                    .into_iter()
                    .flat_map(|facility| self.program().type_arguments(facility));
                parts.extend(
                    given.cloned().map(MathType::Program).chain(self.program().model_of(ty)),
                );
            }
            MathType::Program(ty) => parts.extend(self.program().model_of(ty)),
            MathType::Inductive(id, arguments) if *id != self.id => {
                let fields = self.need_constructors(*id)?.iter().flat_map(|made| &made.fields);
                parts.extend(
                    fields.map(|(_, ty)| ty.instantiate(arguments)).filter(|ty| ty != whole),
                );
            }
            _ => parts.extend(whole.parts().into_iter().cloned()),
        }
        Ok(())
    }
}
