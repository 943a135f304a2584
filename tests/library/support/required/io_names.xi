// What existing programs call in `xiom.io`, with the types that they expect.
use xiom.io;
use xiom.io.SeekFrom as io_SeekFrom;
use xiom.io.Read as io_Read;
use xiom.io.Write as io_Write;
use xiom.io.Seek as io_Seek;

fn has_ioerror_message_field(a: IOError) { let _: Str = a.message; }
fn has_ioerror_code_field(a: IOError) { let _: Int = a.code; }
fn has_metadata_size_field(a: Metadata) { let _: Int = a.size; }
fn has_metadata_is_file_field(a: Metadata) { let _: Bool = a.is_file; }
fn has_metadata_is_dir_field(a: Metadata) { let _: Bool = a.is_dir; }
fn has_metadata_modified_field(a: Metadata) { let _: Int = a.modified; }
fn has_metadata_created_field(a: Metadata) { let _: Int = a.created; }
fn has_metadata_permissions_field(a: Metadata) { let _: Int = a.permissions; }
fn has_print(a: Str) { io.print(a); }
fn has_println(a: Str) { io.println(a); }
fn has_print_line(a: Str) { io.print_line(a); }
fn has_read_line() { let _: Str = io.read_line(); }
fn has_read_int() { let _: Result[Int, Str] = io.read_int(); }
fn has_read_float() { let _: Result[Float64, Str] = io.read_float(); }
fn has_stdin() { let _: Int = io.stdin(); }
fn has_stdout() { let _: Int = io.stdout(); }
fn has_stderr() { let _: Int = io.stderr(); }
fn has_read_file(a: Str) { let _: Result[Str, IOError] = io.read_file(a); }
fn has_write_file(a: Str, b: Str) { let _: Result[Unit, IOError] = io.write_file(a, b); }
fn has_append_file(a: Str, b: Str) { let _: Result[Unit, IOError] = io.append_file(a, b); }
fn has_file_exists(a: Str) { let _: Bool = io.file_exists(a); }
fn has_is_dir(a: Str) { let _: Bool = io.is_dir(a); }
fn has_metadata(a: Str) { let _: Result[Metadata, IOError] = io.metadata(a); }
fn has_set_permissions(a: Str, b: Int) { let _: Result[Unit, IOError] = io.set_permissions(a, b); }
fn has_create_dir(a: Str) { let _: Result[Unit, IOError] = io.create_dir(a); }
fn has_remove_file(a: Str) { let _: Result[Unit, IOError] = io.remove_file(a); }
fn has_list_dir(a: Str) { let _: Result[Vec[Str], IOError] = io.list_dir(a); }
fn has_copy_file(a: Str, b: Str) { let _: Result[Unit, IOError] = io.copy_file(a, b); }
fn has_rename(a: Str, b: Str) { let _: Result[Unit, IOError] = io.rename(a, b); }
fn has_exit(a: Int) { io.exit(a); }
fn has_args() { let _: Vec[Str] = io.args(); }
fn has_env_var(a: Str) { let _: Option[Str] = io.env_var(a); }
fn has_time_now() { let _: Int = io.time_now(); }
fn has_sleep(a: Int) { io.sleep(a); }
fn has_join_paths(a: Str, b: Str) { let _: Str = io.join_paths(a, b); }
fn has_parent_path(a: Str) { let _: Option[Str] = io.parent_path(a); }
fn has_file_name(a: Str) { let _: Option[Str] = io.file_name(a); }
fn has_extension(a: Str) { let _: Option[Str] = io.extension(a); }
fn has_is_absolute(a: Str) { let _: Bool = io.is_absolute(a); }
fn has_buf_reader_new(a: Int) { let _: BufReader = BufReader.new(a); }
fn has_buf_reader_read_line(a: BufReader, b: &mut Str) { let _: Result[Int, IOError] = a.read_line(b); }
fn has_buf_reader_lines(a: BufReader) { let _: Vec[Str] = a.lines(); }
fn has_buf_writer_inner_field(a: BufWriter) { let _: Int = a.inner; }
fn has_buf_writer_buf_field(a: BufWriter) { let _: Vec[UInt8] = a.buf; }
fn has_buf_writer_new(a: Int) { let _: BufWriter = BufWriter.new(a); }
fn has_cursor_data_field(a: Cursor) { let _: Vec[UInt8] = a.data; }
fn has_cursor_pos_field(a: Cursor) { let _: Int = a.pos; }
fn has_cursor_new(a: Vec[UInt8]) { let _: Cursor = Cursor.new(a); }
fn has_cursor_into_inner(a: Cursor) { let _: Vec[UInt8] = a.into_inner(); }
fn has_parse_int(a: Str) { let _: Result[Int, Str] = io.parse_int(a); }
fn has_parse_float(a: Str) { let _: Result[Float64, Str] = io.parse_float(a); }
fn has_read_line_trim() { let _: Str = io.read_line_trim(); }
fn has_stdin_read_line() { let _: Str = io.stdin_read_line(); }
fn has_read_all_stdin() { let _: Str = io.read_all_stdin(); }
fn has_flush_stdout() { io.flush_stdout(); }
fn has_stdin_file() { let _: Int = io.stdin_file(); }
fn has_stdout_file() { let _: Int = io.stdout_file(); }
fn has_stderr_file() { let _: Int = io.stderr_file(); }
fn has_open(a: Str, b: Str) { let _: Result[Int, IOError] = io.open(a, b); }
fn has_close(a: Int) { let _: Result[Unit, IOError] = io.close(a); }
fn has_fsync(a: Int) { let _: Result[Unit, IOError] = io.fsync(a); }
fn has_read_file_bytes(a: Str) { let _: Result[Vec[UInt8], IOError] = io.read_file_bytes(a); }
fn has_write_file_bytes(a: Str, b: &Vec[UInt8]) { let _: Result[Unit, IOError] = io.write_file_bytes(a, b); }
fn has_append_file_bytes(a: Str, b: &Vec[UInt8]) { let _: Result[Unit, IOError] = io.append_file_bytes(a, b); }
fn has_read_at(a: Str, b: Int, c: Int) { let _: Result[Vec[UInt8], IOError] = io.read_at(a, b, c); }
fn has_read_at_into(a: Str, b: Int, c: &mut Vec[UInt8], d: Int) { let _: Result[Int, IOError] = io.read_at_into(a, b, c, d); }
fn has_write_at(a: Str, b: Int, c: &Vec[UInt8]) { let _: Result[Unit, IOError] = io.write_at(a, b, c); }
fn has_truncate_file(a: Str, b: Int) { let _: Result[Unit, IOError] = io.truncate_file(a, b); }
fn has_read_file_lines(a: Str) { let _: Result[Vec[Str], IOError] = io.read_file_lines(a); }
fn has_list_dir_recursive(a: Str) { let _: Result[Vec[Str], IOError] = io.list_dir_recursive(a); }
fn has_write_file_lines(a: Str, b: &Vec[Str]) { let _: Result[Unit, IOError] = io.write_file_lines(a, b); }
fn has_append_line(a: Str, b: Str) { let _: Result[Unit, IOError] = io.append_line(a, b); }
fn has_append_line_sync(a: Str, b: Str) { let _: Result[Unit, IOError] = io.append_line_sync(a, b); }
fn has_move_file(a: Str, b: Str) { let _: Result[Unit, IOError] = io.move_file(a, b); }
fn has_create_dir_all(a: Str) { let _: Result[Unit, IOError] = io.create_dir_all(a); }
fn has_remove_dir(a: Str) { let _: Result[Unit, IOError] = io.remove_dir(a); }
fn has_dir_exists(a: Str) { let _: Bool = io.dir_exists(a); }
fn has_ends_with_newline(a: Str) { let _: Bool = io.ends_with_newline(a); }
fn has_file_size(a: Str) { let _: Option[Int] = io.file_size(a); }
fn has_file_modified_time(a: Str) { let _: Option[Int] = io.file_modified_time(a); }
fn has_file_last_byte(a: Str) { let _: Option[UInt8] = io.file_last_byte(a); }
