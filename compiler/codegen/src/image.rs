//! A whole program as machine code that has no addresses yet.

use std::sync::Arc;

use cranelift_module::{
    DataDescription, DataId, FuncId, Linkage, Module, ModuleReloc, ModuleRelocTarget,
};
use indexmap::IndexSet;
use rayon::ThreadPoolBuilder;
use rayon::prelude::*;
use resolvent_runtime::Routine;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Deserialize, Serialize};

use crate::emit::{self, Compiler, Home, MachineCode, Symbol, failure};
use crate::ir::{self, Code};
use crate::lower::Statics;
use crate::{Error, Options, finished};

/// Code of this size takes some milliseconds to compile, which is worth starting threads for.
const LEAST_SHARED_OUT: usize = 2000;
/// Of each such thread. Some passes recurse as deep as blocks nest.
const STACK_BYTES: usize = 64 << 20;

/// It can be sent to another process of the same build on the same machine.
#[derive(Serialize, Deserialize)]
pub struct Image {
    /// The entry comes first.
    functions: Vec<(ir::FunctionId, Arc<MachineCode>)>,
    data: Vec<(ir::DataId, Vec<u8>)>,
}

impl Image {
    pub(crate) fn of(
        code: &Code,
        statics: &Statics,
        options: &Options,
        home: Home,
    ) -> Result<Image, Error> {
        let (target, functions) = (emit::target(home)?, &code.functions);
        let compile = |compiler: &mut Compiler, &id| {
            let function = finished(&functions[id], functions, options);
            Ok((id, Arc::new(compiler.compile(&function, functions)?)))
        };
        let ids = Vec::from_iter(code.reachable());
        let size: usize = ids.iter().map(|&id| ir::size(&functions[id].body)).sum();
        let pool = ThreadPoolBuilder::new().num_threads(options.threads.map_or(0, usize::from));
        let new_compiler = || Compiler::new(target.clone());
        let compiled: Result<FxHashMap<_, _>, Error> = if size >= LEAST_SHARED_OUT
            && let Ok(pool) = pool.stack_size(STACK_BYTES).build()
        {
            pool.install(|| ids.par_iter().map_init(new_compiler, compile).collect())
        } else {
            let mut compiler = new_compiler();
            ids.iter().map(|id| compile(&mut compiler, id)).collect()
        };
        let compiled = compiled?;
        Image::gather(code.entry, |id| Ok(compiled[&id].clone()), |block| statics.contents(block))
    }

    /// Takes all that `entry` leads to.
    pub(crate) fn gather(
        entry: ir::FunctionId,
        mut code_of: impl FnMut(ir::FunctionId) -> Result<Arc<MachineCode>, Error>,
        contents_of: impl Fn(ir::DataId) -> Vec<u8>,
    ) -> Result<Image, Error> {
        let mut symbols: IndexSet<_, FxBuildHasher> =
            [Symbol::Function(entry)].into_iter().collect();
        let (mut functions, mut blocks, mut next) = (Vec::new(), Vec::new(), 0);
        while let Some(&symbol) = symbols.get_index(next) {
            match symbol {
                Symbol::Function(id) => {
                    let code = code_of(id)?;
                    symbols.extend(code.gaps.iter().map(|gap| gap.symbol));
                    functions.push((id, code));
                }
                Symbol::Data(block) => blocks.push(block),
                Symbol::Routine(_) | Symbol::Within(_) => {}
            }
            next += 1;
        }
        let data = blocks.into_iter().map(|block| (block, contents_of(block))).collect();
        Ok(Image { functions, data })
    }

    /// Defines every function and block of data in the module, and gives the entry.
    pub(crate) fn define(&self, module: &mut dyn Module) -> Result<FuncId, Error> {
        let mut targets = FxHashMap::<Symbol, ModuleRelocTarget>::default();
        let mut declared = Vec::new();
        for (id, code) in &self.functions {
            // Nothing is compiled here, so signatures do not matter.
            let function =
                module.declare_function(&code.name, Linkage::Local, &module.make_signature());
            let function = *declared.push_mut(function.map_err(failure)?);
            targets.insert(Symbol::Function(*id), function.into());
        }
        for (id, contents) in &self.data {
            targets.insert(Symbol::Data(*id), define_data(module, contents)?.into());
        }
        for ((_, code), &function) in self.functions.iter().zip(&declared) {
            let mut relocations = Vec::new();
            for gap in &code.gaps {
                let name = match gap.symbol {
                    Symbol::Within(offset) => ModuleRelocTarget::FunctionOffset(function, offset),
                    Symbol::Routine(index) => declare_routine(module, Routine::ALL[index])?.into(),
                    symbol => targets[&symbol].clone(),
                };
                let (offset, kind, addend) = (gap.offset, gap.kind(), gap.addend);
                relocations.push(ModuleReloc { offset, kind, name, addend });
            }
            let alignment = emit::LINE.into();
            module
                .define_function_bytes(function, alignment, &code.bytes, &relocations)
                .map_err(failure)?;
        }
        Ok(declared[0])
    }
}

pub(crate) fn declare_routine(module: &mut dyn Module, routine: Routine) -> Result<FuncId, Error> {
    let signature = emit::routine_signature(routine, module.isa().default_call_conv());
    module.declare_function(routine.symbol(), Linkage::Import, &signature).map_err(failure)
}

/// A writable block that starts with these contents.
pub(crate) fn define_data(module: &mut dyn Module, contents: &[u8]) -> Result<DataId, Error> {
    let mut description = DataDescription::new();
    description.define(contents.into());
    description.set_align(8);
    let declared = module.declare_anonymous_data(true, false).map_err(failure)?;
    module.define_data(declared, &description).map_err(failure)?;
    Ok(declared)
}
