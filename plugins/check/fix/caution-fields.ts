// What the fixer must be careful of. The defaults serve a playbook that gives no list of its own.
import { texts } from '../../../sdk/index.js';

const globs = (description: string, defaults: readonly string[]) => ({ ...texts(description), default: defaults });

export const cautionFields = {
  test_files: globs('Globs of the tests. No fix imports one into a file that is not a test.', [
    '**/{test,tests,__tests__}/**',
    '**/*.{test,spec,test-d}.*',
  ]),
  test_support_files: globs('Globs of the mocks, fixtures and set-up files, which count as tests for that.', [
    '**/{__mocks__,__fixtures__,mocks,e2e,cypress,test-utils,test-helpers}/**',
    '**/*.{mock,mocks,fixture,fixtures,stub,stories,cy,bench}.*',
    '**/{mock,mocks,test-utils,test-helpers,testUtils,testHelpers,setupTests}.*',
    '**/{vitest,jest,playwright,cypress}.{config,setup,workspace}.*',
  ]),
  test_packages: globs('Globs of the packages that only tests may be made to import.', [
    '{node,bun}:test',
    '{vitest,jest,mocha,jasmine,ava,tap,tape,uvu,qunit,cypress,chai,expect,expect-type,tsd}',
    '{sinon,nock,msw,supertest,enzyme,fast-check}',
    '{jest,vitest,chai}-*',
    '@{vitest,jest,testing-library,sinonjs}/*',
    '{@playwright/test,@vue/test-utils,react-dom/test-utils,react-test-renderer,@angular/**/testing,@nestjs/testing}',
  ]),
  python_effect_imports: globs('Globs of the dotted names that are imported for their effect, and so never removed.', [
    '{readline,gnureadline,rlcompleter,sitecustomize,usercustomize,pkg_resources.py2_warn,encodings.idna}',
    '{*.signals,*.receivers}',
    '!{django,celery,scrapy,flask}.signals',
    '!django.*.signals',
    'mpl_toolkits.mplot3d{,.Axes3D,.axes3d}',
    '{pillow_avif,pillow_jxl,pillow_heif.HeifImagePlugin,PIL.*ImagePlugin,hdf5plugin,scienceplots}',
    '{sklearn.experimental.enable_*,tensorflow_text,tensorflow_io,torch_xla,torch_npu,ale_py}',
    '{rioxarray,cf_xarray,pint_pandas,pint_xarray,janitor,swifter,hvplot.*}',
    '{dotenv.autoload,ddtrace.auto,pysqlite3,pip_system_certs.wrapt_requests,pretty_errors,kivy_deps.*}',
  ]),
  python_inert_names: globs('Globs of the Python functions, decorators and base classes that register nothing.', [
    'builtins.{object,type,int,float,bool,bytes,str,list,tuple,dict,set,frozenset,dict.fromkeys,str.maketrans}',
    'builtins.{len,range,sorted,reversed,enumerate,zip,map,filter,min,max,sum,any,all,chr,ord,round}',
    'builtins.{isinstance,hasattr,getattr,property,staticmethod,classmethod,*Error,*Exception,*Warning}',
    '{typing,typing_extensions,abc,enum,dataclasses,functools,itertools,operator,collections,contextlib}.*',
    '{re,math,string,decimal,fractions,datetime,textwrap,struct,types,uuid,contextvars}.*',
    '{logging.getLogger,structlog.get_logger,os.getenv,os.getcwd,os.environ.get,os.path.*,pathlib.*Path}',
    '{threading,asyncio}.{Lock,RLock,Event,Thread,local}',
    '{attr,attrs,pydantic}.*',
    '{unittest.*TestCase,pytest.fixture,pytest.mark.*,pytest_asyncio.fixture}',
    '!*.register',
  ]),
} as const;
