//! From the IR to machine code, one function at a time.

mod arithmetic;
mod control;
mod division;
mod function;
mod machine_code;
mod placement;
mod text;

use std::sync::OnceLock;

use cranelift::codegen::Context;
use cranelift::codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift::prelude::{
    AbiParam, Configurable, FunctionBuilderContext, Signature, settings, types,
};
use resolvent_runtime::Routine;

use crate::Error;
use crate::ir::{Function, Functions};
pub use machine_code::{MachineCode, Symbol};
pub use placement::LINE;

pub struct Compiler {
    target: OwnedTargetIsa,
    context: Context,
    scratch: FunctionBuilderContext,
}

impl Compiler {
    pub fn new(target: OwnedTargetIsa) -> Compiler {
        Compiler { target, context: Context::new(), scratch: FunctionBuilderContext::new() }
    }

    /// `functions` holds its callees.
    pub fn compile(
        &mut self,
        function: &Function,
        functions: &Functions,
    ) -> Result<MachineCode, Error> {
        let symbols = self.run_cranelift(function, functions, false)?;
        MachineCode::new(&function.name, &self.context, &symbols, self.target.name())
    }

    /// The function in Cranelift's IR, or else in assembly.
    pub fn list(
        &mut self,
        function: &Function,
        functions: &Functions,
        in_assembly: bool,
    ) -> Result<String, Error> {
        self.run_cranelift(function, functions, in_assembly)?;
        let assembly = self.context.compiled_code().and_then(|compiled| compiled.vcode.clone());
        let text = assembly.unwrap_or_else(|| self.context.func.to_string());
        Ok(format!("{}:\n{text}\n", function.name))
    }

    fn run_cranelift(
        &mut self,
        function: &Function,
        functions: &Functions,
        keeps_assembly: bool,
    ) -> Result<Vec<Symbol>, Error> {
        let Compiler { target, context, scratch } = self;
        context.clear();
        context.func.signature = function_signature(function, target.default_call_conv());
        let config = target.frontend_config();
        let symbols = function::translate(function, functions, config, &mut context.func, scratch);
        context.set_disasm(keeps_assembly);
        context
            .compile(&**target, &mut Default::default())
            .map_err(|error| failure(error.inner))?;
        Ok(symbols)
    }
}

/// Where code is to live.
#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    /// In this process, so it may use all that this processor has.
    Memory,
    /// In an executable, which may be taken to any processor of this family.
    File,
}

pub fn target(home: Home) -> Result<OwnedTargetIsa, Error> {
    static TARGETS: [OnceLock<Result<OwnedTargetIsa, Error>>; 2] = [const { OnceLock::new() }; 2];
    TARGETS[home as usize].get_or_init(|| configure(home)).clone()
}

fn configure(home: Home) -> Result<OwnedTargetIsa, Error> {
    let mut flags = settings::builder();
    for (name, value) in [
        ("is_pic", if home == Home::File { "true" } else { "false" }),
        ("opt_level", "none"),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("enable_multi_ret_implicit_sret", "true"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("preserve_frame_pointers", "true"),
        ("machine_code_cfg_info", "true"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).expect("Cranelift has this setting");
    }
    cranelift_native::builder_with_options(home == Home::Memory)
        .map_err(|reason| Error::new(format!("this machine is not supported: {reason}")))?
        .finish(settings::Flags::new(flags))
        .map_err(failure)
}

pub fn failure(error: impl std::fmt::Debug) -> Error {
    Error::new(format!("machine code could not be made: {error:?}"))
}

fn function_signature(function: &Function, native: CallConv) -> Signature {
    let inputs = function.parameters.iter().filter(|parameter| parameter.is_input).count();
    // `Tail` has the most registers for results.
    let convention = if function.is_entry { native } else { CallConv::Tail };
    signature(convention, inputs, function.outputs().count())
}

pub fn routine_signature(routine: Routine, native: CallConv) -> Signature {
    signature(native, routine.parameter_count(), routine.has_result().into())
}

fn signature(call_conv: CallConv, inputs: usize, outputs: usize) -> Signature {
    let words = |count| vec![AbiParam::new(types::I64); count];
    Signature { params: words(inputs), returns: words(outputs), call_conv }
}
