//! pass@k, the interval, and adding up by puzzle and by group.

use gridlint::{AnswerVerdict, Board, Evaluation, Label, Rate, Samples, Score, ScoreSummary};

fn samples(puzzles: &[(u64, u64)]) -> Samples {
    let mut samples = Samples::default();
    for &(answers, solved) in puzzles {
        samples.add(answers, solved, 1);
    }
    samples
}

#[test]
fn pass_at_k_is_the_share_of_all_draws_that_have_a_solved_answer() {
    for answers in 1..=12 {
        for (solved, k) in (0..=answers).flat_map(|solved| (1..=answers).map(move |k| (solved, k)))
        {
            // The solved answers are the low bits.
            let draws = (0_u64..1 << answers).filter(|draw| u64::from(draw.count_ones()) == k);
            let passing = draws.clone().filter(|draw| draw % (1 << solved) != 0);
            let share = passing.count() as f64 / draws.count() as f64;
            let found = samples(&[(answers, solved)]).pass_at(k).unwrap();
            assert!(
                (found - share).abs() < 1e-12,
                "{solved} of {answers} at {k}"
            );
        }
    }
}

#[test]
fn each_puzzle_weighs_the_same_up_to_the_fewest_answers() {
    let run = samples(&[(6, 6), (1000, 0), (10, 1)]);
    let (ks, shares): (Vec<u64>, Vec<f64>) = run.passes().into_iter().unzip();
    assert_eq!(ks, [1, 2, 4, 6]);
    for (share, wanted) in shares.iter().zip([1.1, 1.2, 1.4, 1.6]) {
        assert!((share - wanted / 3.0).abs() < 1e-12);
    }
    assert_eq!(run.pass_at(7), None);
    assert_eq!(Samples::default().passes(), []);
    // Factorials of this would overflow.
    let share = samples(&[(100_000, 1)]).pass_at(50_000).unwrap();
    assert!((share - 0.5).abs() < 1e-9);
}

/// The ends are the roots of Wilson's quadratic, as NumPy finds them.
#[test]
fn the_interval_counts_puzzles() {
    for (puzzles, low, high) in [
        (&[(4, 4), (4, 2), (4, 0), (4, 1)][..], 0.142_590, 0.784_370),
        (
            &[(5, 1), (5, 2), (8, 5), (3, 0), (10, 4), (6, 6)],
            0.279_213,
            0.698_515,
        ),
    ] {
        let found = samples(puzzles).interval().unwrap();
        assert!(
            (found.0 - low).abs() < 1e-6 && (found.1 - high).abs() < 1e-6,
            "{found:?}"
        );
    }
}

#[test]
fn repeats_of_an_answer_do_not_narrow_the_interval() {
    for (puzzles, count, total) in [
        (&[(8, 8), (8, 8), (8, 0), (8, 0), (8, 0)][..], 2, 5),
        (&[(8, 0); 5], 0, 5),
        (&[(8, 8); 5], 5, 5),
        (&[(8, 8)], 1, 1),
        (&[(1, 1), (1, 0), (1, 0)], 1, 3),
        // Where no puzzle differs from another, nothing shows that the answers are independent.
        (&[(4, 2); 10], 5, 10),
    ] {
        let (found, wanted) = (
            samples(puzzles).interval(),
            Rate::new(count, total).interval(),
        );
        assert_eq!(found, wanted, "{puzzles:?}");
    }
    assert_eq!(Samples::default().interval(), None);
    // A third has no exact float, so its variance would come out a little above 0.
    let (thirds, wanted) = (
        samples(&[(3, 1); 9]).interval().unwrap(),
        Rate::new(3, 9).interval().unwrap(),
    );
    assert!((thirds.0 - wanted.0).abs() + (thirds.1 - wanted.1).abs() < 1e-12);
    // Nor is it ever narrower than for independent answers.
    let even = samples(&[&[(4, 2); 8][..], &[(4, 1), (4, 3)]].concat());
    assert_eq!(even.interval(), Rate::new(20, 40).interval());
}

#[test]
fn a_puzzle_may_have_answers_in_several_groups() {
    let puzzle: Board = "12.. 34.. .... ....".parse().unwrap();
    let answer: Board = "1234 3412 2143 4321".parse().unwrap();
    let (solved, unread) = (
        Score::new(&puzzle, Some(&answer)),
        Score::new(&puzzle, None),
    );
    let [small, large] = ["small", "large"].map(|name| Label::Text(name.into()));
    let mut evaluation = Evaluation::counting_missing();
    for (puzzle, group, score) in [
        (1, &large, solved),
        (0, &small, unread),
        (1, &small, unread),
        (0, &large, solved),
        (1, &small, solved),
    ] {
        evaluation.add(puzzle, Some(group), &score);
    }
    evaluation.add_missing(Some(&Label::Null), &unread);
    let summary = evaluation.into_summary();

    assert!(
        summary
            .samples()
            .counts()
            .eq(samples(&[(2, 1), (3, 2), (1, 0)]).counts())
    );
    // The puzzle with no answer fails at each k, and leaves the list of them as it is.
    assert_eq!(
        Vec::from_iter(summary.samples().passes().iter().map(|pass| pass.0)),
        [1, 2]
    );
    assert_eq!(summary.samples().pass_at(2), Some(2.0 / 3.0));
    assert_eq!(
        (summary.count(AnswerVerdict::Unreadable), summary.missing()),
        (3, Some(1))
    );
    let groups = summary.groups();
    assert_eq!(
        Vec::from_iter(groups.keys()),
        [&large, &small, &Label::Null]
    );
    assert_eq!(groups[&large].samples(), samples(&[(1, 1), (1, 1)]));
    assert_eq!(groups[&small].samples(), samples(&[(1, 0), (2, 1)]));
    assert_eq!(groups[&small].missing(), Some(0));

    let mut twice = summary.clone();
    twice.merge(&summary);
    assert_eq!((twice.samples().puzzles(), twice.missing()), (6, Some(2)));
    assert_eq!(twice.groups()[&small].samples().puzzles(), 4);
}

#[test]
fn a_few_repeated_puzzles_are_found_among_many_that_come_once() {
    let puzzle: Board = "12.. 34.. .... ....".parse().unwrap();
    let (unread, mut evaluation) = (Score::new(&puzzle, None), Evaluation::default());
    let numbers = (0..10_000).chain((0..10_000).step_by(100)).chain([0]);
    numbers.for_each(|number| evaluation.add(number, None, &unread));
    let wanted = [vec![(1, 0); 9900], vec![(2, 0); 99], vec![(3, 0)]].concat();
    assert_eq!(evaluation.into_summary().samples(), samples(&wanted));
}

#[test]
fn labels_sort_as_people_read_them() {
    let text = |text: &str| Label::Text(text.into());
    let labels = [
        Label::Integer(-1),
        Label::Float(0.5),
        text("9"),
        Label::Integer(10),
        Label::Integer(i64::MAX - 1),
        Label::Integer(i64::MAX),
        text("easy"),
        Label::Flag(false),
        text("nan"),
        Label::Null,
    ];
    for (index, label) in labels.iter().enumerate() {
        assert!(
            labels[index + 1..].iter().all(|later| label < later),
            "{label}"
        );
    }
    assert_eq!(text("7"), Label::of_number(7.0));
    assert_ne!(text("07"), Label::Integer(7));
    assert_ne!(text("(none)"), Label::Null);
}

#[test]
fn a_number_is_labelled_as_an_integer_if_it_is_one() {
    let labels = [7.0, 0.5, 1e19, f64::NAN].map(Label::of_number);
    assert!(matches!(
        labels,
        [
            Label::Integer(7),
            Label::Float(0.5),
            Label::Float(1e19),
            Label::Null
        ]
    ));
}

#[test]
fn totals_that_are_merged_are_the_totals_of_all_their_answers() {
    let [puzzle, stored, other, wrong]: [Board; 4] = [
        ".2.4 .4.2 2143 4321",
        "1234 3412 2143 4321",
        "3214 1432 2143 4321",
        "1214 3412 2143 4321",
    ]
    .map(|text| text.parse().unwrap());
    let mut once = ScoreSummary::default();
    for (answer, stored) in [(&stored, &stored), (&other, &stored), (&stored, &wrong)] {
        once.add(&Score::with_stored(&puzzle, Some(answer), Some(stored)));
    }
    assert!(!once.has_samples());

    let mut evaluation = Evaluation::default();
    for _ in 0..3 {
        evaluation.merge(&once);
    }
    let thrice = evaluation.into_summary();
    let totals = thrice.stored().unwrap();
    assert_eq!(
        (
            totals.exact_matches,
            totals.solved_but_different,
            totals.wrong_solutions
        ),
        (3, 6, 3)
    );
    assert_eq!((totals.blanks, totals.matching_blanks), (36, 21));
}
