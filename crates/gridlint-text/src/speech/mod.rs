//! What a model's text commits to, once its reasoning and what it takes back are gone.
//!
//! Only structure decides: tags, keys and strike-through. No word does.

mod blocks;
mod keys;
mod struck;

pub use blocks::{Reasoning, has_thinking};
pub(crate) use keys::{keys_in, member, without};

/// The part of a reply that holds its answer, if it has one.
#[derive(Clone, Copy)]
pub(crate) struct Committed<'a> {
    pub text: &'a [u8],
    pub scope: Scope,
    /// The bytes of the reply that are no thinking.
    pub spoken_length: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The last `<answer>` block.
    Block,
    /// Such a block that is never closed.
    OpenBlock,
    /// All that is no reasoning.
    Reply,
}

/// Has `read` look at what a `reply` commits to, given the reasoning that it `starts_in`.
pub(crate) fn committed<T>(
    reply: &[u8],
    starts_in: Reasoning,
    read: impl FnOnce(Committed<'_>) -> T,
) -> T {
    let spoken = blocks::spoken(reply, starts_in);
    let standing = struck::standing(&spoken);
    let text = keys::committed(&standing);
    let (text, scope) = match blocks::last_answer(&text) {
        Some(block) if block.is_closed => (block.text.into(), Scope::Block),
        Some(block) => (block.text.into(), Scope::OpenBlock),
        None => (
            blocks::outside(&text, Reasoning::Working, starts_in),
            Scope::Reply,
        ),
    };
    read(Committed {
        text: &text,
        scope,
        spoken_length: spoken.len(),
    })
}
