//! Dates, as far as they are known.

use std::fmt;
use std::str::FromStr;

/// A year, a month or a day. It is written so that text order is the order of time.
///
/// ```
/// # use lianzhu_library::Date;
/// assert_eq!("2020.5.17".parse::<Date>().unwrap().to_string(), "2020-05-17");
/// assert!("17/5/2020".parse::<Date>().is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Date(String);

impl Date {
    /// As much of a date as a record's text starts with, and the number of its parts.
    fn leading(text: &str) -> Option<(Date, usize)> {
        let mut numbers = numbers(text);
        let first = numbers.next()?;
        let parts: Vec<&str> = match first.len() {
            8 => vec![&first[..4], &first[4..6], &first[6..]],
            4 => [first].into_iter().chain(numbers.take(2)).collect(),
            _ => return None,
        };
        let mut date = parts[0].to_owned();
        let mut count = 1;
        for (part, most) in parts[1..].iter().zip([12, 31]) {
            let Some(number) = part.parse().ok().filter(|it| (1..=most).contains(it)) else {
                break;
            };
            date += &format!("-{number:02}");
            count += 1;
        }
        (parts[0] != "0000").then_some((Date(date), count))
    }

    /// The date in a record's `DT`. Of one that does not start with its year, only the year is sure.
    pub(crate) fn of_record(text: &str) -> Option<Date> {
        let year = || numbers(text).find(|number| number.len() == 4).and_then(Date::leading);
        Date::leading(text).or_else(year).map(|(date, _)| date)
    }
}

fn numbers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_ascii_digit()).filter(|number| !number.is_empty())
}

impl FromStr for Date {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Date, &'static str> {
        let given: usize = numbers(text).map(|number| if number.len() == 8 { 3 } else { 1 }).sum();
        match Date::leading(text) {
            Some((date, parts))
                if parts == given && !text.contains(|c: char| c.is_ascii_alphabetic()) =>
            {
                Ok(date)
            }
            _ => Err("expected a year, a month or a day, as in 2020, 2020-05 or 2020-05-17"),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
