project('etape', ['c', 'cpp'],
  version: '0.1.0',
  license: 'MIT',
  meson_version: '>= 1.0',
  default_options: ['c_std=c17', 'cpp_std=c++17', 'warning_level=2', 'buildtype=debugoptimized'],
)

add_project_arguments(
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
  install: true)
example_client = executable('etape-client', 'client-examples/etape-client.c',
  dependencies: [curl, dependency('gio-2.0', include_type: 'system')])

install_subdir('client-examples', install_dir: share, exclude_directories: '__pycache__')
install_subdir('docs', install_dir: get_option('datadir') / 'doc/etape', strip_directory: true)

subdir('deploy')
subdir('tests')
