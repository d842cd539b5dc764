//! Compiles a module, changed so that all its state can be reached and it starts only when told to.

use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use wasm_encoder::{ExportKind, ExportSection, RawSection};
use wasmi::{CompilationMode, Config, CustomFuelCosts, Engine};
use wasmparser::{ElementKind, ExternalKind, Operator, Parser, Payload, TypeRef, Validator, WasmFeatures};

/// A search compiles the same few modules in each of its runs.
const REMEMBERED: usize = 32;
/// About what V8 allows.
const MOST_FRAMES: usize = 16_000;
const MOST_STACK_BYTES: usize = 16 << 20;
/// The sections that come after the exports, by their ids.
const AFTER_EXPORTS: std::ops::RangeInclusive<u8> = 7..=12;

/// Functions are translated at their first call. That costs no fuel, or a run would depend on the runs before it.
pub(crate) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let costs = CustomFuelCosts { bytes_copied_per_fuel: 8, fuel_per_bytes_translated: 0, fuel_per_bytes_validated: 0 };
    let mut config = Config::default();
    config.consume_fuel(true).fuel_cost(costs).compilation_mode(CompilationMode::Lazy);
    config.set_max_recursion_depth(MOST_FRAMES).set_max_stack_height(MOST_STACK_BYTES);
    Engine::new(&config)
});

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Function,
    Table,
    Memory,
    Global,
}

impl Kind {
    pub const ALL: [Kind; 4] = [Kind::Function, Kind::Table, Kind::Memory, Kind::Global];

    pub fn name(self) -> &'static str {
        ["function", "table", "memory", "global"][self as usize]
    }

    /// The name under which the changed module exports an item.
    pub fn export_name(self, index: u32) -> String {
        format!("{}{index}", &self.name()[..1])
    }
}

pub(crate) struct Module {
    pub bytes: Vec<u8>,
    /// It exports each item that it defines, and has no start function.
    pub changed: wasmi::Module,
    pub layout: Layout,
}

#[derive(Default)]
pub(crate) struct Layout {
    pub imports: Vec<(String, String, Kind)>,
    pub exports: Vec<(String, Kind, u32)>,
    /// For each kind, the indices of the items that it defines. Those before them are imported.
    pub defined: [std::ops::Range<u32>; 4],
    pub start: Option<u32>,
    /// Whether it has code to drop a segment, which wasmi gives no way to observe.
    pub drops_segments: bool,
}

#[derive(Clone)]
pub(crate) enum Refusal {
    Invalid(String),
    /// V8 has the feature that this message names, and wasmi does not.
    Unsupported(String),
}

pub(crate) fn compile(bytes: &[u8]) -> Result<Arc<Module>, Refusal> {
    static KNOWN: Mutex<VecDeque<Arc<Module>>> = Mutex::new(VecDeque::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    let place = known.iter().position(|module| module.bytes == bytes);
    let module = place.and_then(|place| known.remove(place)).map_or_else(|| Module::new(bytes).map(Arc::new), Ok)?;
    known.push_front(module.clone());
    known.truncate(REMEMBERED);
    Ok(module)
}

impl Module {
    fn new(bytes: &[u8]) -> Result<Module, Refusal> {
        let invalid = |error: wasmparser::BinaryReaderError| {
            Refusal::Invalid(format!("{} @+{}", error.message(), error.offset()))
        };
        if let Err(error) = wasmi::Module::validate(&ENGINE, bytes) {
            let of_v8 = WasmFeatures::WASM3 | WasmFeatures::LEGACY_EXCEPTIONS | WasmFeatures::THREADS;
            Validator::new_with_features(of_v8).validate_all(bytes).map_err(invalid)?;
            return Err(Refusal::Unsupported(error.to_string()));
        }
        let layout = Layout::read(bytes).map_err(invalid)?;
        let changed = wasmi::Module::new(&ENGINE, layout.expose(bytes).map_err(invalid)?);
        Ok(Module {
            bytes: bytes.into(),
            changed: changed.map_err(|error| Refusal::Unsupported(error.to_string()))?,
            layout,
        })
    }

    pub fn custom_sections(&self, name: &str) -> Vec<Vec<u8>> {
        let sections = Parser::new(0).parse_all(&self.bytes).filter_map(|payload| match payload {
            Ok(Payload::CustomSection(section)) if section.name() == name => Some(section.data().into()),
            _ => None,
        });
        sections.collect()
    }
}

impl Layout {
    /// Of a valid module, which has no tags.
    fn read(bytes: &[u8]) -> wasmparser::Result<Layout> {
        let (mut layout, mut bodies, mut has_passive_segments) = (Layout::default(), Vec::new(), false);
        for payload in Parser::new(0).parse_all(bytes) {
            let mut define = |kind: Kind, count| layout.defined[kind as usize].end += count;
            match payload? {
                Payload::FunctionSection(section) => define(Kind::Function, section.count()),
                Payload::TableSection(section) => define(Kind::Table, section.count()),
                Payload::MemorySection(section) => define(Kind::Memory, section.count()),
                Payload::GlobalSection(section) => define(Kind::Global, section.count()),
                Payload::ImportSection(section) => {
                    for import in section {
                        let import = import?;
                        let kind = match import.ty {
                            TypeRef::Table(_) => Kind::Table,
                            TypeRef::Memory(_) => Kind::Memory,
                            TypeRef::Global(_) => Kind::Global,
                            TypeRef::Func(_) | TypeRef::Tag(_) => Kind::Function,
                        };
                        let count = layout.defined[kind as usize].end + 1;
                        layout.defined[kind as usize] = count..count;
                        layout.imports.push((import.module.into(), import.name.into(), kind));
                    }
                }
                Payload::ExportSection(section) => {
                    for export in section {
                        let export = export?;
                        let kind = match export.kind {
                            ExternalKind::Table => Kind::Table,
                            ExternalKind::Memory => Kind::Memory,
                            ExternalKind::Global => Kind::Global,
                            ExternalKind::Func | ExternalKind::Tag => Kind::Function,
                        };
                        layout.exports.push((export.name.into(), kind, export.index));
                    }
                }
                Payload::StartSection { func, .. } => layout.start = Some(func),
                // Code can name a data segment only if this section is there.
                Payload::DataCountSection { .. } => has_passive_segments = true,
                Payload::ElementSection(section) => {
                    has_passive_segments |=
                        section.into_iter().flatten().any(|each| matches!(each.kind, ElementKind::Passive));
                }
                Payload::CodeSectionEntry(body) if has_passive_segments => bodies.push(body),
                _ => {}
            }
        }
        for body in bodies {
            let mut operators = body.get_operators_reader()?.into_iter().flatten();
            layout.drops_segments |=
                operators.any(|each| matches!(each, Operator::DataDrop { .. } | Operator::ElemDrop { .. }));
        }
        Ok(layout)
    }

    /// The module with an export for each item, and without its start and custom sections.
    fn expose(&self, bytes: &[u8]) -> wasmparser::Result<Vec<u8>> {
        let mut exports = ExportSection::new();
        for kind in Kind::ALL {
            let encoded = [ExportKind::Func, ExportKind::Table, ExportKind::Memory, ExportKind::Global][kind as usize];
            // Imported functions too: code may refer to one only because the module exported it.
            for index in 0..self.defined[kind as usize].end {
                exports.export(&kind.export_name(index), encoded, index);
            }
        }
        let (mut module, mut exports) = (wasm_encoder::Module::new(), Some(exports));
        for payload in Parser::new(0).parse_all(bytes) {
            let payload = payload?;
            let section = payload.as_section();
            if (matches!(payload, Payload::End(_))
                || section.as_ref().is_some_and(|(id, _)| AFTER_EXPORTS.contains(id)))
                && let Some(exports) = exports.take()
            {
                module.section(&exports);
            }
            let is_left_out =
                matches!(payload, Payload::CustomSection(_) | Payload::ExportSection(_) | Payload::StartSection { .. });
            if let Some((id, range)) = section.filter(|_| !is_left_out) {
                module.section(&RawSection { id, data: &bytes[range] });
            }
        }
        Ok(module.finish())
    }
}
