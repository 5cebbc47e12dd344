//! From the IR to any Cranelift module.

mod arithmetic;
mod control;
mod division;
mod function;
mod placement;

use cranelift::codegen::Context;
use cranelift::codegen::isa::{CallConv, OwnedTargetIsa};
use cranelift::prelude::{
    AbiParam, Configurable, FunctionBuilderContext, Signature, settings, types,
};
use cranelift_module::{DataDescription, DataId, FuncId, Linkage, Module};
use resolvent_runtime::Routine;
use rustc_hash::FxHashMap;

use crate::ir::{Code, FunctionId};
use crate::{Error, Form};

/// Defines every function and block of data in the module, and gives the program's entry. It
/// also writes each function into `listing`, in the form given.
pub fn emit(
    code: &Code,
    module: &mut dyn Module,
    mut listing: Option<(Form, &mut String)>,
) -> Result<FuncId, Error> {
    let symbols = Symbols::declare(code, module)?;
    let mut context = module.make_context();
    let mut scratch = FunctionBuilderContext::new();
    for id in code.reachable() {
        let declared = symbols.functions[&id];
        context.func.signature =
            module.declarations().get_function_decl(declared).signature.clone();
        let function = &code.functions[id.0];
        function::translate(function, code, &symbols, module, &mut context.func, &mut scratch);
        context.set_disasm(listing.is_some());
        placement::define(module, declared, &mut context)?;
        if let Some((form, text)) = &mut listing {
            **text += &format!("{}:\n{}\n", function.name, list(&context, *form));
        }
        module.clear_context(&mut context);
    }
    Ok(symbols.functions[&code.entry])
}

fn list(context: &Context, form: Form) -> String {
    match (form, context.compiled_code().and_then(|compiled| compiled.vcode.clone())) {
        (Form::Assembly, Some(assembly)) => assembly,
        _ => context.func.to_string(),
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

/// What the module calls the things that code refers to.
struct Symbols {
    functions: FxHashMap<FunctionId, FuncId>,
    routines: FxHashMap<Routine, FuncId>,
    data: Vec<DataId>,
}

impl Symbols {
    fn declare(code: &Code, module: &mut dyn Module) -> Result<Symbols, Error> {
        let native = module.isa().default_call_conv();
        let mut functions = FxHashMap::default();
        for id in code.reachable() {
            let function = &code.functions[id.0];
            let inputs = function.parameters.iter().filter(|parameter| parameter.is_input).count();
            // `Tail` has the most registers for results.
            let (name, linkage, convention) = match id == code.entry {
                true => ("resolvent_entry", Linkage::Export, native),
                false => (&*function.name, Linkage::Local, CallConv::Tail),
            };
            let signature = signature(convention, inputs, function.outputs().count());
            functions
                .insert(id, module.declare_function(name, linkage, &signature).map_err(failure)?);
        }
        let routines = Routine::ALL.iter().map(|&id| Ok((id, declare_routine(module, id)?)));
        let routines = routines.collect::<Result<_, Error>>()?;
        let data = code.data.iter().map(|contents| define_data(module, contents));
        Ok(Symbols { functions, routines, data: data.collect::<Result<_, _>>()? })
    }
}

pub fn declare_routine(module: &mut dyn Module, routine: Routine) -> Result<FuncId, Error> {
    let native = module.isa().default_call_conv();
    let signature = signature(native, routine.parameter_count(), routine.has_result().into());
    module.declare_function(routine.symbol(), Linkage::Import, &signature).map_err(failure)
}

/// A writable block that starts with these contents.
pub fn define_data(module: &mut dyn Module, contents: &[u8]) -> Result<DataId, Error> {
    let mut description = DataDescription::new();
    description.define(contents.into());
    description.set_align(8);
    let declared = module.declare_anonymous_data(true, false).map_err(failure)?;
    module.define_data(declared, &description).map_err(failure)?;
    Ok(declared)
}

fn signature(call_conv: CallConv, inputs: usize, outputs: usize) -> Signature {
    let words = |count| vec![AbiParam::new(types::I64); count];
    Signature { params: words(inputs), returns: words(outputs), call_conv }
}
