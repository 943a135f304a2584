// Dates in the Gregorian calendar, which is taken to have always held.
//
// Days are counted in years that start on 1 March, so that the leap day comes last, and in eras of
// 400 years, which all have 146,097 days.
module xiom.time.calendar

use runtime.os.clock;
use xiom.methods;
use xiom.time.unix_timestamp;

/// `month` and `day` count from 1.
pub type Date = { year: Int; month: Int; day: Int; }

/// `month` and `day` count from 1, and `weekday` from 0 for Sunday.
pub type DateTime = {
  year: Int;
  month: Int;
  day: Int;
  hour: Int;
  minute: Int;
  second: Int;
  weekday: Int;
}

/// `date` means something only if `is_ok`.
pub type DateParse = { is_ok: Bool; date: Date; }

const DAY: Int = 86400;
const ERA_DAYS: Int = 146097;
/// From 1 March of the year 0 to 1 January 1970.
const EPOCH_DAYS: Int = 719468;

fn Date.days(&self) -> Int {
  let march_year = self.year - (self.month <= 2) as Int;
  let in_era = march_year.rem_euclid(400);
  let in_year = (153 * ((self.month + 9) % 12) + 2) / 5 + self.day - 1;
  march_year.div_euclid(400) * ERA_DAYS + in_era * 365 + in_era / 4 - in_era / 100 + in_year
    - EPOCH_DAYS
}

fn Date.from_days(days: Int) -> Date {
  let in_era = (days + EPOCH_DAYS).rem_euclid(ERA_DAYS) as UInt;
  let years = (in_era - in_era / 1460 + in_era / 36524 - in_era / 146096) / 365;
  let in_year = in_era - (365 * years + years / 4 - years / 100);
  let months = (5 * in_year + 2) / 153;
  Date{
    year: (days + EPOCH_DAYS).div_euclid(ERA_DAYS) * 400 + years as Int + (months >= 10) as Int,
    month: ((months + 2) % 12 + 1) as Int,
    day: (in_year - (153 * months + 2) / 5 + 1) as Int,
  }
}

/// Whether the calendar has this date.
pub fn Date.is_valid(&self) -> Bool
  ensures: result => self.month >= 1 && self.month <= 12 && self.day <= 31
{
  self.day >= 1 && self.day <= date_days_in_month(self.year, self.month)
}

/// `YYYY-MM-DD`.
pub fn Date.to_str(&self) -> Str
  ensures: result.len() >= 10
{
  strftime("%Y-%m-%d", self)
}

/// The date with these parts, which are not checked.
pub fn date_new(year: Int, month: Int, day: Int) -> Date
  ensures: result.is_valid() => month >= 1 && month <= 12
{
  Date{ year: year, month: month, day: day }
}

/// Today, in UTC.
pub fn date_now() -> Date
  ensures: result.is_valid()
{
  timestamp_to_date(unix_timestamp())
}

/// The date, in UTC, so many seconds after 1970 began.
pub fn timestamp_to_date(seconds: Int) -> Date
  ensures: result.is_valid()
{
  Date.from_days(seconds.div_euclid(DAY))
}

/// The seconds from the start of 1970 to the start of `date`.
pub fn date_to_timestamp(date: &Date) -> Int
  ensures: date.year.abs() < 1_000_000_000 => result % DAY == 0
{
  date.days() * DAY
}

/// The year.
pub fn date_year(date: &Date) -> Int
  ensures: result == date.year
{
  date.year
}

/// The month, from 1.
pub fn date_month(date: &Date) -> Int
  ensures: date.is_valid() => result >= 1 && result <= 12
{
  date.month
}

/// The day of the month, from 1.
pub fn date_day(date: &Date) -> Int
  ensures: date.is_valid() => result >= 1 && result <= 31
{
  date.day
}

/// The date so many days later.
pub fn date_add_days(date: &Date, days: Int) -> Date
  ensures: result.is_valid()
{
  Date.from_days(date.days() + days)
}

/// How many days `first` is after `second`.
pub fn date_diff_days(first: &Date, second: &Date) -> Int
  ensures: first == second => result == 0
{
  first.days() - second.days()
}

/// -1, 0 or 1.
pub fn date_compare(first: &Date, second: &Date) -> Int
  ensures: result.abs() <= 1 && (result == 0) == (first == second)
{
  first.compare(second)
}

/// Whether the year has a 29 February.
pub fn date_is_leap_year(year: Int) -> Bool
  ensures: result == (date_days_in_month(year, 2) == 29)
{
  year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

/// The month's length, or 0 if there is no such month.
pub fn date_days_in_month(year: Int, month: Int) -> Int
  ensures: result is 0 | 28..=31
{
  match month {
    2 => 28 + date_is_leap_year(year) as Int,
    4 | 6 | 9 | 11 => 30,
    1..=12 => 31,
    _ => 0,
  }
}

/// From 0 for Sunday.
pub fn date_day_of_week(year: Int, month: Int, day: Int) -> Int
  ensures: result is 0..=6
{
  (date_new(year, month, day).days() + 4).rem_euclid(7)
}

/// From 1 for 1 January.
pub fn date_day_of_year(year: Int, month: Int, day: Int) -> Int
  ensures: date_new(year, month, day).is_valid() => result >= 1 && result <= 366
{
  let in_era = year.rem_euclid(400);
  date_new(in_era, month, day).days() - date_new(in_era, 1, 0).days()
}

/// `YYYY-MM-DD`.
pub fn date_iso8601(date: &Date) -> Str
  ensures: result.len() >= 10
{
  date.to_str()
}

/// Today, in UTC, as `YYYY-MM-DD`.
pub fn iso8601_now() -> Str
  ensures: result.len() == 10
{
  date_now().to_str()
}

/// Reads `YYYY-MM-DD`.
pub fn date_from_iso8601(text: Str) -> Option[Date]
  ensures: result is Some(date) => date.is_valid()
{
  parse_date(text, "%Y-%m-%d")
}

/// The time, in UTC, so many seconds after 1970 began.
pub fn datetime_from_epoch(seconds: Int) -> DateTime
  ensures: result.hour is 0..24 && result.weekday is 0..7
{
  let date = timestamp_to_date(seconds);
  let in_day = seconds.rem_euclid(DAY);
  DateTime{
    year: date.year,
    month: date.month,
    day: date.day,
    hour: in_day / 3600,
    minute: in_day / 60 % 60,
    second: in_day % 60,
    weekday: date_day_of_week(date.year, date.month, date.day),
  }
}

/// Now, in UTC.
pub fn utc_now() -> DateTime
  ensures: date_new(result.year, result.month, result.day).is_valid()
{
  datetime_from_epoch(unix_timestamp())
}

/// Now, in the system's time zone.
pub fn local_now() -> DateTime
  ensures: result.hour is 0..24 && result.weekday is 0..7
{
  let seconds = unix_timestamp();
  datetime_from_epoch(seconds + clock.utc_offset(seconds))
}

/// Now, in UTC.
pub fn DateTime.now() -> DateTime
  ensures: date_new(result.year, result.month, result.day).is_valid()
{
  utc_now()
}

/// `YYYY-MM-DD HH:MM:SS`.
pub fn DateTime.to_str(&self) -> Str
  ensures: result.len() >= 19
{
  self.format("%Y-%m-%d %H:%M:%S")
}

/// The time, in UTC, so many seconds after 1970 began, as `YYYY-MM-DD HH:MM:SS`.
pub fn format_timestamp(seconds: Int) -> Str
  ensures: result.len() >= 19
{
  datetime_from_epoch(seconds).to_str()
}

/// `DateTime.format` of the start of `date`.
pub fn strftime(format: Str, date: &Date) -> Str
  ensures: result == format || format.contains("%")
{
  let midnight = datetime_from_epoch(date_to_timestamp(date));
  DateTime{ year: date.year, month: date.month, day: date.day, ..midnight }.format(format)
}

/// `pattern` with `%Y %y %m %d %H %M %S %j %w %u %%` filled in as C does.
pub fn DateTime.format(&self, pattern: Str) -> Str
  ensures: result == pattern || pattern.contains("%")
{
  var text = "";
  var rest = pattern;
  while let Some((before, after)) = rest.split_once("%") {
    text += before + match after.slice(0, 1) {
      "Y" => padded(self.year, 4),
      "y" => padded(self.year.rem_euclid(100), 2),
      "m" => padded(self.month, 2),
      "d" => padded(self.day, 2),
      "H" => padded(self.hour, 2),
      "M" => padded(self.minute, 2),
      "S" => padded(self.second, 2),
      "j" => padded(date_day_of_year(self.year, self.month, self.day), 3),
      "w" => self.weekday.to_str(),
      "u" => ((self.weekday + 6) % 7 + 1).to_str(),
      "%" => "%",
      other => "%" + other,
    };
    rest = after.slice(1, after.len());
  }
  text + rest
}

fn padded(number: Int, width: Int) -> Str {
  (if number < 0 { "-" } else { "" }) + number.abs().to_str().pad_start(width, '0')
}

/// Reads `text` by a format with `%Y %m %d %H %M %S %%`. The time of day is checked and dropped.
pub fn strptime(text: Str, format: Str) -> DateParse
  ensures: result.date.is_valid()
{
  let found = parse_date(text, format);
  DateParse{ is_ok: found.is_some(), date: found.unwrap_or(date_new(1970, 1, 1)) }
}

fn parse_date(text: Str, format: Str) -> Option[Date] {
  var date = date_new(1970, 1, 1);
  var rest = text;
  var pattern = format;
  while let Some((before, after)) = pattern.split_once("%") {
    rest = rest.strip_prefix(before)?;
    match after.char_at(0) {
      'Y' => date.year = take_number(&mut rest, 4, 9999)?,
      'm' => date.month = take_number(&mut rest, 2, 12)?,
      'd' => date.day = take_number(&mut rest, 2, 31)?,
      'H' => { take_number(&mut rest, 2, 23)?; }
      'M' => { take_number(&mut rest, 2, 59)?; }
      'S' => { take_number(&mut rest, 2, 60)?; }
      '%' => rest = rest.strip_prefix("%")?,
      _ => return None,
    }
    pattern = after.slice(1, after.len());
  }
  if rest == pattern && date.is_valid() { Some(date) } else { None }
}

fn take_number(rest: &mut Str, digits: Int, limit: Int) -> Option[Int] {
  if rest.len() < digits || !rest.char_at(0).is_digit() { return None; }
  let number = rest.slice(0, digits).parse_int().ok()?;
  *rest = rest.slice(digits, rest.len());
  if number <= limit { Some(number) } else { None }
}

/// The field of this name.
pub fn DateTime.year(&self) -> Int
  ensures: result == self.year
{
  self.year
}

/// The field of this name.
pub fn DateTime.month(&self) -> Int
  ensures: result == self.month
{
  self.month
}

/// The field of this name.
pub fn DateTime.day(&self) -> Int
  ensures: result == self.day
{
  self.day
}

/// The field of this name.
pub fn DateTime.hour(&self) -> Int
  ensures: result == self.hour
{
  self.hour
}

/// The field of this name.
pub fn DateTime.minute(&self) -> Int
  ensures: result == self.minute
{
  self.minute
}

/// The field of this name.
pub fn DateTime.second(&self) -> Int
  ensures: result == self.second
{
  self.second
}

/// The field of this name.
pub fn DateTime.weekday(&self) -> Int
  ensures: result == self.weekday
{
  self.weekday
}
