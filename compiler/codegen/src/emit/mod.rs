//! From the IR to any Cranelift module.

mod arithmetic;
mod control;
mod division;
mod function;

use cranelift::codegen::isa::CallConv;
use cranelift::prelude::{
    AbiParam, Configurable, FunctionBuilderContext, Signature, settings, types,
};
use cranelift_module::{DataDescription, FuncId, Linkage, Module};
use resolvent_runtime::Routine;
use rustc_hash::FxHashMap;

use crate::Error;
use crate::ir::{Code, FunctionId};

/// Defines every function and block of data in the module, and gives the program's entry.
pub fn emit(code: &Code, module: &mut dyn Module) -> Result<FuncId, Error> {
    let symbols = Symbols::declare(code, module)?;
    let mut context = module.make_context();
    let mut scratch = FunctionBuilderContext::new();
    for id in code.reachable() {
        let declared = symbols.functions[&id];
        context.func.signature =
            module.declarations().get_function_decl(declared).signature.clone();
        let function = &code.functions[id.0];
        function::translate(function, code, &symbols, module, &mut context.func, &mut scratch);
        module.define_function(declared, &mut context).map_err(failure)?;
        module.clear_context(&mut context);
    }
    Ok(symbols.functions[&code.entry])
}

/// The settings that the emitted code needs, whatever kind of module it goes to.
pub fn settings() -> settings::Builder {
    let mut flags = settings::builder();
    for (name, value) in [
        ("opt_level", "speed"),
        ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ("enable_multi_ret_implicit_sret", "true"),
        ("enable_probestack", "true"),
        ("probestack_strategy", "inline"),
        ("preserve_frame_pointers", "true"),
        ("unwind_info", "false"),
    ] {
        flags.set(name, value).expect("Cranelift has this setting");
    }
    flags
}

pub fn failure(error: impl std::fmt::Debug) -> Error {
    Error::new(format!("machine code could not be made: {error:?}"))
}

/// What the module calls the things that code refers to.
struct Symbols {
    functions: FxHashMap<FunctionId, FuncId>,
    routines: FxHashMap<Routine, FuncId>,
    data: Vec<cranelift_module::DataId>,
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
        let mut routines = FxHashMap::default();
        for &routine in Routine::ALL {
            let signature =
                signature(native, routine.parameter_count(), routine.has_result().into());
            let declared = module.declare_function(routine.symbol(), Linkage::Import, &signature);
            routines.insert(routine, declared.map_err(failure)?);
        }
        let mut data = Vec::new();
        for contents in &code.data {
            let mut description = DataDescription::new();
            description.define(contents.as_slice().into());
            description.set_align(8);
            let declared = module.declare_anonymous_data(true, false).map_err(failure)?;
            module.define_data(declared, &description).map_err(failure)?;
            data.push(declared);
        }
        Ok(Symbols { functions, routines, data })
    }
}

fn signature(call_conv: CallConv, inputs: usize, outputs: usize) -> Signature {
    let words = |count| vec![AbiParam::new(types::I64); count];
    Signature { params: words(inputs), returns: words(outputs), call_conv }
}
