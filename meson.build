project('etape', ['c', 'cpp'],
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['warning_level=2', 'buildtype=debugoptimized'],
)

# clang is for the fuzzers.
foreach language : ['c', 'cpp']
  compiler = meson.get_compiler(language)
  if not compiler.version().version_compare(compiler.get_id() == 'clang' ? '>= 22' : '>= 16')
    error('Étape needs GCC 16 or later, and this is @0@ @1@. Set CC and CXX.'.format(
      compiler.get_id(), compiler.version()))
  endif
endforeach

# Debian 12's meson does not know these standards by name.
add_project_arguments('-std=c++23', language: 'cpp')
add_project_arguments(
  '-std=c23',
  '-D_GNU_SOURCE',
  '-DETAPE_VERSION="@0@"'.format(meson.project_version()),
  meson.get_compiler('c').get_supported_arguments(
    '-Wshadow', '-Wformat=2', '-Wstrict-prototypes', '-Wmissing-prototypes', '-Wvla',
    '-fstack-protector-strong',
  ),
  language: 'c',
)

root = include_directories('.')
glib = dependency('glib-2.0', version: '>= 2.74', include_type: 'system')
jansson = dependency('jansson', version: '>= 2.14', include_type: 'system')
sodium = dependency('libsodium', include_type: 'system')
curl = dependency('libcurl', include_type: 'system')

resources = import('gnome').compile_resources('resources', 'resources.xml', c_name: 'etape')

subdir('rules')
subdir('server')

# Reports are made of many small allocations, and a night's memory should go back afterwards.
# A sanitizer needs its own allocator.
allocator = []
if get_option('b_sanitize') == 'none'
  allocator = dependency('jemalloc', include_type: 'system')
endif

share = get_option('prefix') / get_option('datadir') / 'etape'
etape = executable('etape', cli_sources,
  c_args: '-DETAPE_SHARE="@0@"'.format(share),
  dependencies: [allocator, server, dependency('libsystemd', include_type: 'system')],
  # So that it runs on a server whose C++ library is older than the compiler's.
  link_args: ['-static-libstdc++', '-static-libgcc'],
  install: true)
example_client = executable('etape-client', 'client-examples/etape-client.c',
  dependencies: [curl, dependency('gio-2.0', include_type: 'system')])

install_subdir('client-examples', install_dir: share, exclude_directories: '__pycache__')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/etape', strip_directory: true)

subdir('deploy')
subdir('tests')
