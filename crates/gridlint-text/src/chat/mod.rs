//! Chats and responses, as the APIs of models and the tools around them write them.

mod game;
mod messages;
mod posed;
mod response;
mod several;
mod stored;

pub use messages::{CONTENT_KEYS, Chat, SPEAKER_KEYS, Speaker};
pub use response::{Reply, is_failure};
pub use several::are_several_answers;
pub(crate) use stored::replies_in_text;
