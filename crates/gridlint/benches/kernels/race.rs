//! Times contenders on the same boards, in turns, so that a noisy moment hits them all.

use std::fmt::Debug;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 21;
const LONGEST_BAR: usize = 30;

pub type Contender<'a, T> = (String, Box<dyn Fn() -> Vec<T> + 'a>);

/// Prints a Markdown table. The first contender is the peer, whose answers the others must give.
pub fn race<T: PartialEq + Debug>(title: &str, contenders: &[Contender<'_, T>]) {
    let wanted = contenders[0].1();
    let mut times = vec![Vec::new(); contenders.len()];
    for _ in 0..ROUNDS {
        for ((name, run), times) in contenders.iter().zip(&mut times) {
            let start = Instant::now();
            let answers = black_box(run());
            times.push(start.elapsed().as_secs_f64() * 1e9 / wanted.len() as f64);
            assert!(answers == wanted, "{name} disagrees with the peer");
        }
    }
    times
        .iter_mut()
        .for_each(|times| times.sort_by(f64::total_cmp));
    println!("| {title} | ns a board | Quartiles | Speed | |\n| --- | ---: | ---: | ---: | --- |");
    for ((name, _), own) in contenders.iter().zip(&times) {
        let [low, median, high] = [1, 2, 3].map(|quarter| own[quarter * ROUNDS / 4]);
        let speed = times[0][ROUNDS / 2] / median;
        let bar = "█".repeat(LONGEST_BAR.min(speed.round() as usize));
        println!("| {name} | {median:.1} | {low:.1} to {high:.1} | {speed:.1}× | {bar} |");
    }
    println!();
}
