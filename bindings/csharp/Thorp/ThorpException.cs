// How the engine's failures reach C#.
#nullable enable
using System;
using Thorp.Raw;

namespace Thorp
{
    /// <summary>The engine refused or failed. The message is a sentence that names the cause.</summary>
    public sealed class ThorpException : Exception
    {
        internal ThorpException(ResultCode code, string message) : base(message) => Code = code;

        public ResultCode Code { get; }

        internal static unsafe void Check(ResultCode result, thorp_error* error)
        {
            if (result != ResultCode.Ok)
            {
                throw new ThorpException(result, Utf8.Read(error->message)!);
            }
        }
    }
}
