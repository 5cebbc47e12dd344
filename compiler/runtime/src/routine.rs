//! The functions that machine code calls.
//!
//! Every parameter and result is one 64-bit word. A routine only borrows a `Text` or an `Integer`,
//! unless it says otherwise, and hands over one that it returns. `site` is passed on to the `Stop`.

use std::ffi::c_char;
use std::slice::from_raw_parts_mut;

use crate::integer::{self, Integer};
use crate::io::files::Handle;
use crate::io::open_streams::{End, Stream};
use crate::memory::{self, entries, nodes};
use crate::stack::halt;
use crate::text::{Text, in_lower_case, in_upper_case};
use crate::world::{Failure, attempt, or_halt};
use crate::{Arithmetic, checked_power};

macro_rules! routines {
    ($($(#[$doc:meta])* $routine:ident = fn $name:ident($($parameter:ident: $ty:ty),*)
        $(-> $result:ty)? $body:block)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Routine { $($(#[$doc])* $routine),* }

        impl Routine {
            pub const ALL: &[Routine] = &[$(Routine::$routine),*];

            /// The name that a linker knows it by.
            pub fn symbol(self) -> &'static str {
                match self { $(Routine::$routine => concat!("resolvent_", stringify!($name))),* }
            }

            pub fn address(self) -> *const u8 {
                match self { $(Routine::$routine => $name as *const u8),* }
            }

            pub fn parameter_count(self) -> usize {
                match self { $(Routine::$routine => <[&str]>::len(&[$(stringify!($parameter)),*])),* }
            }

            pub fn has_result(self) -> bool {
                !matches!(self.result_type(), "" | "!")
            }

            /// It stops the program.
            pub fn never_returns(self) -> bool {
                self.result_type() == "!"
            }

            fn result_type(self) -> &'static str {
                match self { $(Routine::$routine => stringify!($($result)?)),* }
            }
        }

        $(#[unsafe(export_name = concat!("resolvent_", stringify!($name)))]
        unsafe extern "C" fn $name($($parameter: $ty),*) $(-> $result)? $body)*
    };
}

routines! {
    /// The whole of an executable's `main`.
    Start = fn start(entry: crate::Entry, places: Text, command: *const *const c_char) -> ! {
        // SAFETY: the entry is the program that was linked with this.
        unsafe { crate::executable::main(entry, &places.to_str(), command) }
    }

    Allocate = fn allocate(size: usize) -> *mut u8 { or_halt(memory::allocate(size)) }
    AllocateZeroed = fn allocate_zeroed(size: usize) -> *mut u8 {
        or_halt(memory::allocate_zeroed(size))
    }
    Free = fn free_block(block: *mut u8, size: usize) {
        // SAFETY: machine code frees each block once, with its size.
        unsafe { memory::free(block, size) }
    }
    EnlargeEntries = fn enlarge_entries(first: *mut u8, wanted: usize, stride: usize) -> *mut u8 {
        // SAFETY: machine code passes a dynamic array's own address and stride, and keeps the new one.
        or_halt(unsafe { entries::enlarge(first, wanted, stride) })
    }
    FreeEntries = fn free_entries(first: *mut u8, stride: usize) {
        // SAFETY: machine code frees each block once, with its stride.
        unsafe { entries::free(first, stride) }
    }
    TakeNode = fn take_node(size: usize) -> *mut u8 { or_halt(nodes::take(size)) }
    FreeNode = fn free_node(node: *mut u8, size: usize) {
        // SAFETY: a location is abandoned once, as a proof or its handle shows.
        unsafe { nodes::free(node, size) }
    }
    IssueHandle = fn issue_handle(node: *mut u8) -> u64 { or_halt(nodes::issue_handle(node)) }
    FindNode = fn find_node(handle: u64, site: usize) -> *mut u8 {
        nodes::find(handle).unwrap_or_else(|failure| halt(failure, site))
    }
    RetireHandle = fn retire_handle(handle: u64) { nodes::retire_handle(handle) }
    FillBytes = fn fill_bytes(start: *mut u8, count: usize, value: u64) {
        // SAFETY: the entries lie within one array.
        unsafe { start.write_bytes(value as u8, count) }
    }
    FillWords = fn fill_words(start: *mut u64, count: usize, value: u64) {
        // SAFETY: the entries lie within one array.
        unsafe {
            match value {
                0 => start.write_bytes(0, count),
                _ => from_raw_parts_mut(start.cast(), count).fill(std::mem::MaybeUninit::new(value)),
            }
        }
    }

    /// Gives 0 where there is no result.
    Power = fn power(base: i64, exponent: i64) -> i64 { checked_power(base, exponent).unwrap_or(0) }
    PowerOverflows = fn power_overflows(base: i64, exponent: i64) -> i64 {
        checked_power(base, exponent).is_none().into()
    }

    RetainUnbounded = fn retain_unbounded(number: Integer) { number.retain() }
    ReleaseUnbounded = fn release_unbounded(number: Integer) { number.release() }
    /// Takes over both numbers.
    ComputeUnbounded = fn compute_unbounded(
        operator: Arithmetic, left: Integer, right: Integer, site: usize
    ) -> Integer {
        left.compute(operator, right).unwrap_or_else(|failure| halt(failure, site))
    }
    /// Takes over both numbers, and gives -1, 0 or 1.
    CompareUnbounded = fn compare_unbounded(left: Integer, right: Integer) -> i64 {
        left.compare(right) as i64
    }
    WidenInteger = fn widen_integer(word: i64) -> Integer { or_halt(Integer::new(word.into())) }
    /// Takes over the number.
    NarrowUnbounded = fn narrow_unbounded(number: Integer, site: usize) -> i64 {
        let word = number.with_value(|value| i64::try_from(value).ok()).unwrap_or_else(|| {
            let fault = number.with_digits(|digits| format!("{digits} does not fit in 64 bits"));
            halt(Failure::Stop(fault), site)
        });
        number.release();
        word
    }
    ParseUnbounded = fn parse_unbounded(digits: Text) -> Integer {
        or_halt(Integer::new(integer::parse(&digits.to_str()).expect("the compiler wrote it")))
    }
    WriteUnbounded = fn write_unbounded(number: Integer, ends_line: u64) {
        number.with_digits(|digits| write(digits, ends_line))
    }
    ReadUnbounded = fn read_unbounded(site: usize) -> Integer {
        attempt(site, |world| Integer::new(world.input.unbounded(&mut world.output)?))
    }

    RetainText = fn retain_text(text: Text) { text.retain() }
    ReleaseText = fn release_text(text: Text) { text.release() }
    TextLength = fn text_length(text: Text) -> usize { text.length() }
    /// Gives -1, 0 or 1, by the order of the characters' codes.
    CompareTexts = fn compare_texts(left: Text, right: Text) -> i64 {
        left.compare(right) as i64
    }
    AreSameTexts = fn are_same_texts(left: Text, right: Text) -> u64 { left.equals(right).into() }
    /// Takes over both texts.
    MergeTexts = fn merge_texts(left: Text, right: Text) -> Text { or_halt(left.merge(right)) }
    /// Takes over the text.
    AppendCharacter = fn append_character(text: Text, code: u64) -> Text {
        or_halt(text.push(character(code)))
    }
    CharacterAt = fn character_at(text: Text, position: usize, site: usize) -> u64 {
        text.character_at(position).unwrap_or_else(|| outside_text("position", text, site)).into()
    }
    Substring = fn substring(text: Text, start: usize, length: usize, site: usize) -> Text {
        or_halt(text.piece(start, length).unwrap_or_else(|| outside_text("piece", text, site)))
    }
    HashText = fn hash_text(text: Text) -> i64 { text.hash() }
    CheckCharacter = fn check_character(code: u64, site: usize) {
        if u32::try_from(code).ok().and_then(char::from_u32).is_none() {
            halt(Failure::Stop("no character has this number".into()), site)
        }
    }
    IsLetter = fn is_letter(code: u64) -> u64 { character(code).is_alphabetic().into() }
    LowerCase = fn lower_case(code: u64) -> u64 { in_lower_case(character(code)).into() }
    UpperCase = fn upper_case(code: u64) -> u64 { in_upper_case(character(code)).into() }

    WriteInteger = fn write_integer(value: i64, ends_line: u64) {
        write(itoa::Buffer::new().format(value), ends_line)
    }
    WriteBoolean = fn write_boolean(value: u64, ends_line: u64) {
        write(if value == 0 { "false" } else { "true" }, ends_line)
    }
    WriteCharacter = fn write_character(code: u64, ends_line: u64) {
        write(character(code).encode_utf8(&mut [0; 4]), ends_line)
    }
    WriteText = fn write_text(text: Text, ends_line: u64) { write(&text.to_str(), ends_line) }

    ReadInteger = fn read_integer(site: usize) -> i64 {
        attempt(site, |world| world.input.integer(&mut world.output))
    }
    ReadBoolean = fn read_boolean(site: usize) -> u64 {
        attempt(site, |world| world.input.boolean(&mut world.output)).into()
    }
    ReadCharacter = fn read_character(site: usize) -> u64 {
        attempt(site, |world| world.input.character(&mut world.output)).into()
    }
    ReadText = fn read_text(site: usize) -> Text {
        attempt(site, |world| Text::new(world.input.line(&mut world.output)?))
    }

    OpenInput = fn open_input(path: Text, site: usize) -> Handle {
        attempt(site, |world| world.files.open_input(&path.to_str()))
    }
    ReadFileLine = fn read_file_line(file: Handle, site: usize) -> Text {
        attempt(site, |world| Text::new(world.files.input(file)?.line(&mut world.output)?))
    }
    CloseInput = fn close_input(file: Handle, site: usize) {
        attempt(site, |world| world.files.close_input(file))
    }
    OpenOutput = fn open_output(path: Text, site: usize) -> Handle {
        attempt(site, |world| world.files.open_output(&path.to_str()))
    }
    WriteFileText = fn write_file_text(file: Handle, text: Text, site: usize) {
        attempt(site, |world| world.files.output(file)?.write(&text.to_str(), false))
    }
    CloseOutput = fn close_output(file: Handle, site: usize) {
        attempt(site, |world| world.files.close_output(file))
    }

    /// Gives a closed stream if it fails, like the next.
    OpenInputStream = fn open_input_stream(path: Text) -> Stream {
        attempt(0, |world| Ok(world.streams.open_input(&path.to_str())))
    }
    OpenOutputStream = fn open_output_stream(path: Text, appends: u64) -> Stream {
        attempt(0, |world| Ok(world.streams.open_output(&path.to_str(), appends != 0)))
    }
    /// Why the stream could not be opened just now, or else the empty text.
    TakeProblem = fn take_problem() -> Text {
        attempt(0, |world| Text::new(&std::mem::take(&mut world.streams.problem)))
    }
    OpenStandardInput = fn open_standard_input() -> Stream {
        open(End::StandardInput { has_ended: false })
    }
    OpenStandardOutput = fn open_standard_output() -> Stream { open(End::StandardOutput) }
    OpenStandardError = fn open_standard_error() -> Stream { open(End::StandardError) }
    CloseStream = fn close_stream(stream: Stream) { attempt(0, |world| world.close(stream)) }
    AtEnd = fn at_end(stream: Stream, site: usize) -> u64 { stream.is_at_end(site).into() }
    NextCharacter = fn next_character(stream: Stream, looks: u64, site: usize) -> u64 {
        stream.next_character(looks != 0, site).into()
    }
    SkipUntil = fn skip_until(stream: Stream, first: u64, last: u64, site: usize) {
        stream.skip_until([first as u32, last as u32], site)
    }
    ReadUntil = fn read_until(stream: Stream, first: u64, last: u64, site: usize) -> Text {
        stream.read_until([first as u32, last as u32], site)
    }
    WriteStream = fn write_stream(stream: Stream, text: Text, site: usize) {
        stream.write(&text.to_str(), site)
    }

    ArgumentCount = fn argument_count() -> usize { attempt(0, |world| Ok(world.arguments.len())) }
    Argument = fn argument(position: usize, site: usize) -> Text {
        attempt(site, |world| Text::new(world.argument(position)?))
    }
    SetExitStatus = fn set_exit_status(status: i64, site: usize) {
        let outside = |_| Failure::Stop("an exit status lies in 0..255".into());
        attempt(site, |world| status.try_into().map(|it| world.exit_status = it).map_err(outside))
    }

    Stop = fn stop(message: Text, site: usize) -> ! {
        halt(Failure::Stop(message.to_str().into()), site)
    }
    StopAtResult = fn stop_at_result(
        fault: Text, operator: Arithmetic, left: i64, right: i64, site: usize
    ) -> ! {
        halt(Failure::Stop(format!("{}: {}", fault.to_str(), operator.on(left, right))), site)
    }
    StopAtIndex = fn stop_at_index(index: i64, bounds: Text, site: usize) -> ! {
        halt(outside_bounds(&index.to_string(), bounds), site)
    }
    StopAtUnboundedIndex = fn stop_at_unbounded_index(
        index: Integer, bounds: Text, site: usize
    ) -> ! {
        halt(index.with_digits(|index| outside_bounds(index, bounds)), site)
    }
    StopAtLength = fn stop_at_length(index: i64, length: i64, site: usize) -> ! {
        halt(outside_length(&index.to_string(), length), site)
    }
    StopAtUnboundedLength = fn stop_at_unbounded_length(
        index: Integer, length: i64, site: usize
    ) -> ! {
        halt(index.with_digits(|index| outside_length(index, length)), site)
    }

    /// Asks the monitor to do a task, for which it may read any array.
    Consult = fn consult(task: usize) -> i64 {
        // SAFETY: machine code has handed over what the task was made for.
        unsafe { crate::monitor::consult(task) }
    }
}

impl Routine {
    /// Whether a branch that ends with it is seldom taken.
    pub fn is_cold(self) -> bool {
        use Routine::*;
        self.never_returns()
            || matches!(
                self,
                Consult
                    | EnlargeEntries
                    | RetainUnbounded
                    | ReleaseUnbounded
                    | ComputeUnbounded
                    | CompareUnbounded
                    | WidenInteger
                    | NarrowUnbounded
            )
    }
}

fn outside_length(index: &str, length: i64) -> Failure {
    Failure::Stop(format!("the index {index} is outside the array, whose length is {length}"))
}

fn outside_bounds(index: &str, bounds: Text) -> Failure {
    Failure::Stop(format!("the index {index} is outside the array's bounds, {}", bounds.to_str()))
}

#[cold]
fn outside_text(part: &str, text: Text, site: usize) -> ! {
    let length = text.length();
    halt(Failure::Stop(format!("the {part} lies outside the text, whose length is {length}")), site)
}

fn character(code: u64) -> char {
    char::from_u32(code as u32).expect("no operation makes another code")
}

fn open(end: End) -> Stream {
    attempt(0, |world| Ok(world.streams.open(end)))
}

fn write(text: &str, ends_line: u64) {
    attempt(0, |world| world.output.write(text, ends_line != 0))
}
